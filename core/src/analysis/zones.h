#pragma once

#include "level/level.h"

#include <functional>

// What lint and the solver both need to know of a level without running it.

namespace graze::core {

/// The box that an object never leaves, unless it is a mover or a prop.
[[nodiscard]] Box zoneOf(const Level& level, int object);
[[nodiscard]] Box zoneOf(const Level& level, const Thing& thing);

/// Whether it goes where it likes, so that it has no zone.
[[nodiscard]] bool roams(const Level& level, const Thing& thing);

/// The cells, and the objects that are no markers, in scene order.
[[nodiscard]] std::vector<Thing> thingsWith(const Level& level, const std::function<bool(const Surface&)>& accepts);

/// Calls `visit(surface)` for each object that is no marker, and once for each tile type that a layer uses.
void forSurfaces(const Level& level, const std::function<void(const Surface&)>& visit);

/// The most that a surface of the level multiplies speeds by: at least 1.
[[nodiscard]] double greatestSpeedFactor(const Level& level);

/// The farthest that a body moves itself in a tick, on each axis. Zero if its motion gives no bound.
[[nodiscard]] Vec2 topSpeedOf(const Level& level, const Body& body, double speedFactor);

inline bool isHazard(const Surface& surface) {
    return surface.deadly || surface.damage > 0;
}

} // namespace graze::core
