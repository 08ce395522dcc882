#pragma once

#include "model/keywords.h"

namespace graze::core {

/// What a thing in a source is to a player, in the order in which the guess tries them.
enum class Role : std::uint8_t {
    None,
    Player,
    Checkpoint,
    Goal,
    Spring,
    Pickup,
    Enemy,
    Deadly,
    Ladder,
    OneWay,
    Ice,
    Solid,
    Water,
    Damage
};

template <>
struct Keywords<Role> {
    static constexpr auto words =
        std::to_array<std::string_view>({"none", "player", "checkpoint", "goal", "spring", "pickup", "enemy", "deadly",
                                         "ladder", "one-way", "ice", "solid", "water", "damage"});
};

/// Whether a player can stand on it.
constexpr bool isFooting(Role role) {
    return role == Role::Solid || role == Role::OneWay || role == Role::Ice;
}

/// All that it is, in the order of `Role`. `None` if it does nothing.
[[nodiscard]] std::vector<Role> rolesOf(const Surface& surface);
[[nodiscard]] std::vector<Role> rolesOf(const Object& object);

/// What an export calls it.
[[nodiscard]] std::string_view classOf(Role role);

/// The tile type of a whole cell in that role. It has a glyph if it is a built-in one.
[[nodiscard]] const TileType& tileTypeFor(Role role);

} // namespace graze::core
