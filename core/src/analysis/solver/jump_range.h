#pragma once

#include "analysis/solver/puzzle.h"

namespace graze::core {

/// Whether no chain of jumps from foothold to foothold gets a lone platformer to any aim, even at full speed, through
/// walls, and with every lift wherever it is wanted. False whenever the level has something that this cannot bound.
[[nodiscard]] bool isOutOfRange(const Puzzle& puzzle);

} // namespace graze::core
