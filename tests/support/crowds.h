#pragma once

#include "support/scenes.h"

// Variations of `crowd` that are hard on a broad phase. Those with a `count` have so many bouncers, of which none
// starts in another.

namespace graze::testing {

/// From 2 to 200 px a side. Each doubling of size has half as many.
[[nodiscard]] Scene crowdOfMixedSizes(int count);

/// `fast` of them start at `speed` px a tick, which their hits then pass on.
[[nodiscard]] Scene crowdWithFastBodies(int count, int fast, double speed);

/// Two walled halves, a million px apart.
[[nodiscard]] Scene crowdInTwoClusters(int count);

/// With 10,000 still rects and circles, spread evenly among them.
[[nodiscard]] Scene crowdAmongStillShapes(int count);

/// Bouncers thrown into a room, many of them into each other, among all else that they can meet.
[[nodiscard]] Scene jumble(int seed);

} // namespace graze::testing
