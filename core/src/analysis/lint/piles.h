#pragma once

#include "level/level.h"

#include <stop_token>

namespace graze::core {

inline constexpr int pileDepth = 16; // boxes over one point

[[nodiscard]] BoxTree treeOf(std::span<const Obstacle> solids);

/// Takes out of `solids`, which are objects, those deep in a pile that the rest hide. The level keeps its shape, and
/// the pairs to look at no longer grow with the square of the pile. `solids` stay in order.
void thinPiles(std::vector<Obstacle>& solids, const Level& level, const std::stop_token& stop);

} // namespace graze::core
