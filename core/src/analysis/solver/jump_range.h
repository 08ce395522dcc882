#pragma once

#include "analysis/solver/problem.h"

namespace graze::core {

/// Whether no chain of jumps from foothold to foothold gets a lone player to any of `aims`, even at full speed, through
/// walls, and with every lift wherever it is wanted. False whenever the level has something that this cannot bound.
[[nodiscard]] bool isOutOfRange(const SearchProblem& problem, std::span<const Box> aims);

} // namespace graze::core
