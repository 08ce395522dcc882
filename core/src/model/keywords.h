#pragma once

#include "model/scene.h"
#include "model/text.h"

// How files spell each enumeration, in its order.

namespace graze::core {

template <class Enum>
struct Keywords;

template <>
struct Keywords<ShapeKind> {
    static constexpr auto words =
        std::to_array<std::string_view>({"rect", "circle", "capsule", "spike", "polygon", "polyline", "point"});
};
template <>
struct Keywords<MotionKind> {
    static constexpr auto words = std::to_array<std::string_view>({
#define GRAZE_ROW(Name, word, Role) #word,
        GRAZE_MOTIONS(GRAZE_ROW)
#undef GRAZE_ROW
    });
};
template <>
struct Keywords<Method> {
    static constexpr auto words = std::to_array<std::string_view>({"swept", "axis", "axis_snap", "pixel", "overlap"});
};
template <>
struct Keywords<Side> {
    static constexpr auto words = std::to_array<std::string_view>({"left", "right", "top", "bottom"});
};
template <>
struct Keywords<EdgeKind> {
    static constexpr auto words = std::to_array<std::string_view>({"solid", "open", "deadly"});
};
template <>
struct Keywords<OnDeath> {
    static constexpr auto words = std::to_array<std::string_view>({"respawn", "restart"});
};

template <class Enum>
concept HasKeywords = requires { Keywords<Enum>::words; };

template <HasKeywords Enum>
constexpr std::string_view keyword(Enum value) {
    return Keywords<Enum>::words[static_cast<std::size_t>(value)];
}

/// The motions of traces have names too, though no file can give them.
constexpr std::string_view keyword(MotionKind kind) {
#define GRAZE_ROW(Name, word, Role) #word,
    constexpr std::array words{GRAZE_MOTIONS(GRAZE_ROW) GRAZE_TRACED_MOTIONS(GRAZE_ROW)};
#undef GRAZE_ROW
    return words[static_cast<std::size_t>(kind)];
}

/// Whether a game's own code is the motion, so that Graze can show it but neither play nor save it.
constexpr bool isTraced(MotionKind kind) {
    return static_cast<std::size_t>(kind) >= Keywords<MotionKind>::words.size();
}

/// In any letter case.
template <HasKeywords Enum>
std::optional<Enum> parseKeyword(std::string_view word) {
    for (std::size_t i = 0; i < Keywords<Enum>::words.size(); ++i) {
        if (equalsIgnoringCase(trimmed(word), Keywords<Enum>::words[i])) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

} // namespace graze::core
