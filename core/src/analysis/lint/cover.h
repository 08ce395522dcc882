#pragma once

#include "geometry/collide.h"
#include "geometry/polygon.h"

#include <functional>

// Whether convex shapes together hide another, by cutting them out of it one by one.

namespace graze::core {

/// The corners of a piece's core, clockwise on screen.
[[nodiscard]] Polygon cornersOf(const Convex& piece);

/// The piece grown by `margin`, with its round parts as corners that lie on them.
[[nodiscard]] Polygon ringOf(const Convex& piece, double margin);

/// Whether it is so thin that it is only rounding.
[[nodiscard]] bool isSliver(const Polygon& ring);

/// Whether `piece` holds `point`, and has an area to hide it with.
[[nodiscard]] bool canCover(const Convex& piece, Vec2 point);

/// `coverAt(point)` gives a convex ring that holds the point, or an empty one. False, too, after `mostCuts`.
[[nodiscard]] bool isCovered(Polygon ring, const std::function<Polygon(Vec2)>& coverAt, int mostCuts);

} // namespace graze::core
