#pragma once

#include "geometry/hull.h"

namespace graze::core {

/// The shortest move that takes `mover` out of every piece of a concave `obstacle`. Pushing out of one piece at a time
/// would only hand the mover on to the next.
///
/// The result is always free. If more than 64 pieces are in the way, it is the shortest along an axis.
[[nodiscard]] Vec2 shortestPushOut(const Convex& mover, const Placed& obstacle);

} // namespace graze::core
