#pragma once

#include "geometry/hull.h"

namespace graze::core {

/// The shortest move that takes `mover` out of every piece of a concave `obstacle`. Pushing out of one piece at a time
/// would only hand the mover on to the next.
///
/// The result is always free. It is exact for a mover with sharp corners, unless that lies deep in dozens of pieces;
/// a round one caught between two corners may be sent a little farther than it needs.
[[nodiscard]] Vec2 shortestPushOut(const Convex& mover, const Placed& obstacle);

} // namespace graze::core
