#pragma once

#include "geometry/box.h"

#include <optional>
#include <vector>

namespace graze::core {

using Polygon = std::vector<Vec2>;

/// Positive if the points run clockwise on screen.
[[nodiscard]] double signedArea(std::span<const Vec2> points);

/// The same ring, clockwise on screen, with no point said twice in a row.
[[nodiscard]] Polygon normalizedRing(std::span<const Vec2> points);

/// A place where a `normalizedRing` crosses or touches itself.
[[nodiscard]] std::optional<Vec2> findSelfCrossing(std::span<const Vec2> ring);

/// Convex pieces of at most `maxConvexCorners` corners that together are a `normalizedRing` that is simple.
[[nodiscard]] std::vector<Polygon> convexPieces(std::span<const Vec2> ring);

[[nodiscard]] Vec2 closestOnSegment(Vec2 point, Vec2 a, Vec2 b);

} // namespace graze::core
