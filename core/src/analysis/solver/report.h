#pragma once

#include "analysis/solver/solver.h"

// A search's answer in words.

namespace graze::core {

/// One or two sentences, such as "Found a way in 412 ticks (6.9 s)."
[[nodiscard]] std::string verdictText(const Target& target, const Answer& answer);

[[nodiscard]] std::string verdictText(const ThingAnswer& answer);

/// An object's id, or such as "coins[3,7]".
[[nodiscard]] std::string targetIdOf(const Scene& scene, const Thing& thing);

/// What the verdict rests on, a sentence each: the players, the resolution, the arena and the markers.
[[nodiscard]] std::vector<std::string> assumptionsOf(const Level& level, const Target& target, const Answer& answer);

/// The ids of the markers: whatever they stand for in a game, the search passes over them.
[[nodiscard]] std::vector<std::string> markersOf(const Scene& scene);

/// Such as "jitter and missed".
[[nodiscard]] std::string findingKindsText(CheckScope scope, std::string_view conjunction);

} // namespace graze::core
