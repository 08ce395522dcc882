#pragma once

#include "level/level.h"

#include <functional>

namespace graze::core {

/// Says of a still solid whether it counts: an opened door, say, buries nothing.
using BuryingTest = std::function<bool(const Obstacle&)>;

/// Whether the edge from `from` to `to` lies wholly in or against still solids that are not one-way.
/// `outward` is the edge's normal if it belongs to a solid, whose own inside must not bury it, and else zero.
[[nodiscard]] bool isBuried(const Level& level, Vec2 from, Vec2 to, Vec2 outward, const BuryingTest& counts);

} // namespace graze::core
