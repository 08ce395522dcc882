#pragma once

#include "motions/solver_hints.h"

namespace graze::core {

extern const SolverHints platformerHints;

} // namespace graze::core
