#pragma once

#include "analysis/solver/free_space.h"

#include <map>

namespace graze::core {

/// Guesses how far a state is from the target, round walls and by way of switches and keys. It only orders the search,
/// so a wrong guess costs time and never changes a verdict. It has no guess for several things, which are best found by
/// going everywhere.
class Heuristic {
public:
    Heuristic(const SearchProblem& problem, const GoesOn& goesOn);

    /// px, comparable between states that have the same `StateKey::progress`.
    [[nodiscard]] double distance(const State& state, std::uint64_t progress);

    /// px as if every door were open, to tell the nearest approach.
    [[nodiscard]] double closeness(const State& state, int player) const;

    [[nodiscard]] bool hasAims() const { return !m_aims.empty(); }

    /// The aim that is nearest to `box`, as the crow flies.
    [[nodiscard]] std::pair<Vec2, double> nearestAim(const Box& box) const;

private:
    struct Field {
        std::vector<int> steps;
        double longest = 0; ///< px
    };

    [[nodiscard]] Field fieldOf(std::vector<int> steps) const;
    [[nodiscard]] const Field& fieldFor(const State& state, std::uint64_t progress);
    [[nodiscard]] std::vector<bool> openDoorsOf(const State& state) const;
    [[nodiscard]] std::vector<Box> readyAimsOf(const State& state) const;
    [[nodiscard]] std::vector<Box> helpsOf(const State& state, const std::vector<bool>& open) const;
    [[nodiscard]] double distanceIn(const Field& field, const State& state, int player) const;

    const SearchProblem& m_problem;
    std::vector<Box> m_aims; ///< Joined into a few.
    std::optional<FreeSpace> m_space;
    Field m_allOpen;
    std::map<std::uint64_t, Field> m_fields;
    std::size_t m_fieldsMade = 0;
};

} // namespace graze::core
