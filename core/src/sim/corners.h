#pragma once

#include "sim/cast.h"

namespace graze::core {

/// Turns the hits in the scratch, which are all at one time, into those on the faces that the union of the solids has
/// there. So it makes no difference how the solids are cut into cells, objects and convex pieces.
void settleCorners(const TickContext& tick, const ShapeCast& cast);

} // namespace graze::core
