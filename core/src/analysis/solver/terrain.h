#pragma once

#include "analysis/solver/problem.h"

namespace graze::core {

inline constexpr double footholdMargin = 0.5; // px given away for floors that are felt from a little above

/// All that could hold a jumper up, with every lift wherever it is wanted.
struct Terrain {
    std::vector<Box> footholds; ///< A level floor has no height. Anything else counts wherever it is touched.
    std::vector<Box> ceilings;  ///< Whose corners shift a rising body.
    bool slanted = false;
};

[[nodiscard]] Terrain terrainOf(const SearchProblem& problem, const Body& player);

/// How the only player jumps, if it is swept and nothing but its terrain can hold it up.
[[nodiscard]] std::optional<JumpModel> boundedJumpsOf(const SearchProblem& problem);

} // namespace graze::core
