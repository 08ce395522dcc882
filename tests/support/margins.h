#pragma once

#include "support/plain_level.h"

namespace graze::testing {

/// The tolerance, with room for rounding at the limit of coordinates.
inline constexpr double deepest = 1.1 * touchTolerance; // px
/// A frame's `via` leaves out bends within the tolerance, so its way is known only this well.
inline constexpr double wayMargin = 1e-5; // px

} // namespace graze::testing
