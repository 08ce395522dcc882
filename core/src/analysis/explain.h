#pragma once

#include "model/detail.h"

// A tick in words. Every number comes from the solver's own record.

namespace graze::core {

/// "crate", "ground[2, 0]" or "the left edge".
[[nodiscard]] std::string nameOf(const Scene& scene, const Thing& thing);

/// A sentence or two on `steps[index]`, whose subject is its body. It goes on from that body's steps before it.
[[nodiscard]] std::string describe(const Scene& scene, std::span<const SolverStep> steps, std::size_t index);

} // namespace graze::core
