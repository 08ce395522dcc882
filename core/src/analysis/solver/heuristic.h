#pragma once

#include "analysis/solver/free_space.h"

#include <map>

namespace graze::core {

/// For each door, whether it is open or about to be.
[[nodiscard]] std::vector<bool> openedDoorsOf(const State& state);

/// Guesses how far a state is from the target, round walls and by way of switches. It only orders the search, so a
/// wrong guess costs time and never changes a verdict.
class Heuristic {
public:
    Heuristic(const SearchProblem& problem, const GoesOn& goesOn);

    /// px, comparable between states that have the same doors open.
    [[nodiscard]] double distance(const State& state);

    /// px as if every door were open, to tell the nearest approach.
    [[nodiscard]] double closeness(const State& state, int player) const;

    /// The aim that is nearest to `box`, as the crow flies.
    [[nodiscard]] std::pair<Vec2, double> nearestAim(const Box& box) const;

private:
    struct Field {
        std::vector<int> steps;
        double longest = 0; ///< px
    };

    [[nodiscard]] Field fieldOf(std::vector<int> steps) const;
    [[nodiscard]] const Field& fieldFor(const State& state);
    [[nodiscard]] double distanceIn(const Field& field, const State& state, int player) const;

    const SearchProblem& m_problem;
    std::vector<Box> m_aims; ///< Joined into a few.
    std::optional<FreeSpace> m_space;
    Field m_allOpen;
    std::map<std::vector<bool>, Field> m_fields;
};

} // namespace graze::core
