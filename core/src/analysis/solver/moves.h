#pragma once

#include "analysis/solver/puzzle.h"
#include "analysis/solver/trial.h"

namespace graze::core {

/// Fills `moves` with the inputs that are worth trying next. Whatever another input could lead to, one of these can.
void listMoves(const Puzzle& puzzle, const State& state, std::vector<Keys>& moves);

/// Whether the last tick pressed jump too early. A lone player can press in the tick that it lands instead.
[[nodiscard]] bool isWasted(const Puzzle& puzzle, const State& state);

} // namespace graze::core
