#pragma once

#include "sim/cast.h"

namespace graze::core {

/// Turns the hits in the scratch, which are all at one time, into those on the faces that the union of the solids has
/// there. So it makes no difference how the solids are cut into cells, objects and convex pieces.
/// `isBesideAPiece`: it moves along the side of something, which may leave it no way along a slope that it hits.
void settleCorners(const TickContext& tick, const ShapeCast& cast, bool isBesideAPiece);

/// Whether the slanted face of the piece with that normal is only where a polygon was cut up.
[[nodiscard]] bool isCut(const Blocker& blocker, Vec2 normal);

} // namespace graze::core
