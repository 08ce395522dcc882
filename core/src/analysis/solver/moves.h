#pragma once

#include "analysis/solver/problem.h"
#include "analysis/solver/rollout.h"

namespace graze::core {

/// Fills `moves` with the inputs that are worth trying next. Whatever another input could lead to, one of these can.
void listMoves(const SearchProblem& problem, const State& state, Moves& moves);

/// Whether other inputs lead to all that this state does.
[[nodiscard]] bool isWasted(const SearchProblem& problem, const State& state);

} // namespace graze::core
