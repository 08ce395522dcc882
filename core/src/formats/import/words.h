#pragma once

#include "formats/import/role.h"

// The words that games use for things, as whole words in any letter case, singular or plural.

namespace graze::core {

/// A bit for each role.
using RoleSet = unsigned;

constexpr RoleSet bitOf(Role role) {
    return 1U << static_cast<unsigned>(role);
}

inline constexpr RoleSet footings = bitOf(Role::Solid) | bitOf(Role::OneWay) | bitOf(Role::Ice);

/// Each has the words of those before it.
enum class Vocabulary : std::uint8_t {
    First, ///< That of guess 1. Saved scenes rest on it, so it never changes.
    Cells,
    Objects,
};

/// Where a word stands, which decides whether it can name the player.
enum class Where : std::uint8_t { NotPlayer, Class, Other };

[[nodiscard]] RoleSet rolesIn(std::string_view name, Where where, Vocabulary vocabulary);

/// What a property rules out by being false: "is_solid" does, but "collides_with_bullets" does not.
[[nodiscard]] RoleSet rolesDeniedBy(std::string_view property, Vocabulary vocabulary);

/// "is_player" and "PlayerStart" say what a thing is, but "player_only" and "hurts_hero" what it does to the player.
[[nodiscard]] bool saysWhatItIs(std::string_view name);

/// "level_start" and "PlayerSpawnPos" name where the player starts, but "enemy_spawn" and "race_start" do not.
[[nodiscard]] bool saysStart(std::string_view name);

/// Whether it is an engine's word for a shape that only reports what touches it.
[[nodiscard]] bool saysSensor(std::string_view property);

/// Whether `name` has one of the `known` words. Two words that are written as one match either way.
[[nodiscard]] bool hasWord(std::string_view name, std::initializer_list<std::string_view> known);

/// The word in `name` for a kind of pickup, such as "coin". Empty if there is none.
[[nodiscard]] std::string_view pickupWordIn(std::string_view name);

/// In lower case. "NPCWalls_2" has "npc" and "walls".
[[nodiscard]] std::vector<std::string> wordsOf(std::string_view name);

} // namespace graze::core
