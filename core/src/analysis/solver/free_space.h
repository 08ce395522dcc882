#pragma once

#include "analysis/solver/problem.h"

namespace graze::core {

/// Where one player's `at` can be, as a grid that errs towards free: a cell is blocked only if the player would be in
/// a still solid anywhere in it. Gravity, speed and moving things play no part.
class FreeSpace {
public:
    /// The cells are `side` px, or larger if there would be more than `mostCells`. Cut short, it is freer.
    FreeSpace(const SearchProblem& problem, int player, double side, double mostCells, bool hazardsBlock,
              const GoesOn& goesOn);

    static constexpr int unreachable = std::numeric_limits<int>::max();

    [[nodiscard]] double side() const { return m_side; }
    [[nodiscard]] std::size_t cellAt(Vec2 at) const;

    /// For each cell, the steps to one in which the player meets one of `boxes`, with the doors as in `open`.
    [[nodiscard]] std::vector<int> stepsTo(std::span<const Box> boxes, const std::vector<bool>& open) const;

    /// Whether the player can meet `box` in a cell that `steps` reaches.
    [[nodiscard]] bool reaches(const std::vector<int>& steps, const Box& box) const;

    /// The same as `stepsTo`, from the cell that holds `at`.
    [[nodiscard]] std::vector<int> stepsFrom(Vec2 at, const std::vector<bool>& open) const;

private:
    template <class Visit>
    void forCells(const Box& places, Visit visit) const;
    [[nodiscard]] Box placesMeeting(const Box& box) const { return {box.min - m_reach.max, box.max - m_reach.min}; }
    void block(const Convex& core, const Convex& piece, std::vector<bool>& blocked,
               std::vector<std::size_t>* cells) const;
    [[nodiscard]] std::vector<int> spread(std::vector<std::size_t> queue, const std::vector<bool>& open) const;

    Box m_reach; ///< Round the player's shape and hurtbox.
    Box m_area;
    double m_side;
    int m_columns = 0;
    int m_rows = 0;
    std::vector<bool> m_blocked;
    std::vector<std::vector<std::size_t>> m_doorCells;
};

/// Whether the player can never be on the far side of a still solid without having gone round it.
[[nodiscard]] bool respectsWalls(const SearchProblem& problem, int player);

/// Whether walls keep the only player from every aim, however it moves, with every door open whose switch it can get
/// to.
[[nodiscard]] bool isWalledOff(const SearchProblem& problem, const GoesOn& goesOn);

} // namespace graze::core
