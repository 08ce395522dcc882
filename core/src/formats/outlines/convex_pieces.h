#pragma once

#include "formats/outlines/region.h"

// Convex pieces of at most 8 points, which is Box2D's limit, clockwise on screen.

namespace graze::core {

/// By level cuts, so that no floor has a seam.
[[nodiscard]] std::vector<Polygon> levelPiecesOf(const Region& region);

/// By cuts from corner to corner, which make no slivers of their own. `ring` is simple and normalized.
[[nodiscard]] std::vector<Polygon> cornerPiecesOf(std::span<const Vec2> ring);

} // namespace graze::core
