#pragma once

#include "model/keywords.h"

// The table of a player's buttons. A row is X(Name, word, key, otherKey): files spell it `word`, and it is on those
// keys of the keyboard, by the names that Qt gives them. The second may be "".
// clang-format off
#define GRAZE_KEYS(X) \
    X(Left, "left", "Left", "A") \
    X(Right, "right", "Right", "D") \
    X(Up, "up", "Up", "W") \
    X(Down, "down", "Down", "S") \
    X(Jump, "jump", "Space", "") \
    X(Dash, "dash", "X", "C")
// clang-format on

namespace graze::core {

enum class Key : std::uint8_t {
#define GRAZE_ROW(Name, word, key, otherKey) Name,
    GRAZE_KEYS(GRAZE_ROW)
#undef GRAZE_ROW
};

inline constexpr std::array allKeys{
#define GRAZE_ROW(Name, word, key, otherKey) Key::Name,
    GRAZE_KEYS(GRAZE_ROW)
#undef GRAZE_ROW
};

template <>
struct Keywords<Key> {
    static constexpr auto words = std::to_array<std::string_view>({
#define GRAZE_ROW(Name, word, key, otherKey) word,
        GRAZE_KEYS(GRAZE_ROW)
#undef GRAZE_ROW
    });
};

/// The names of the keyboard's keys that hold a button.
constexpr std::array<const char*, 2> bindingsOf(Key button) {
    constexpr std::array bindings{
#define GRAZE_ROW(Name, word, key, otherKey) std::array<const char*, 2>{key, otherKey},
        GRAZE_KEYS(GRAZE_ROW)
#undef GRAZE_ROW
    };
    return bindings[static_cast<std::size_t>(button)];
}

/// A set of buttons, with a bit for each.
using Keys = std::uint8_t;
static_assert(allKeys.size() <= 8 * sizeof(Keys), "Widen Keys.");

template <std::same_as<Key>... Each>
constexpr Keys bitsOf(Each... keys) {
    return static_cast<Keys>((0U | ... | (1U << static_cast<unsigned>(keys))));
}

inline constexpr Keys everyKey = (1U << allKeys.size()) - 1;
inline constexpr Keys sidewaysKeys = bitsOf(Key::Left, Key::Right);
inline constexpr Keys uprightKeys = bitsOf(Key::Up, Key::Down);
inline constexpr Keys arrowKeys = sidewaysKeys | uprightKeys;

} // namespace graze::core
