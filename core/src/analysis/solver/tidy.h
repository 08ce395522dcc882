#pragma once

#include "analysis/solver/rollout.h"

namespace graze::core {

/// Inputs that reach the target as `keys` do, with fewer changes and no more damage. Its work is bounded.
[[nodiscard]] std::vector<Keys> tidied(const Level& level, const Target& target, std::vector<Keys> keys,
                                       const GoesOn& goesOn);

} // namespace graze::core
