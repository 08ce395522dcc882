#pragma once

#include "analysis/explain.h"

namespace graze::testing {

/// A sentence for each step.
inline std::vector<std::string> sentencesOf(const core::Scene& scene, std::span<const core::SolverStep> steps) {
    std::vector<std::string> told;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        told.push_back(core::describe(scene, steps, index));
    }
    return told;
}

} // namespace graze::testing
