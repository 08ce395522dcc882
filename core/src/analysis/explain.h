#pragma once

#include "model/detail.h"

// A tick in words. Every number comes from the solver's own record.

namespace graze::core {

/// "crate", "ground[2, 0]" or "the left edge".
[[nodiscard]] std::string nameOf(const Scene& scene, const Thing& thing);

/// A sentence or two, whose subject is the step's body.
[[nodiscard]] std::string describe(const Scene& scene, const SolverStep& step);

} // namespace graze::core
