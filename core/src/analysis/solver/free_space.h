#pragma once

#include "analysis/solver/problem.h"
#include <unordered_map>

namespace graze::core {

/// Where one player's `at` can be, as a grid that errs towards free: a cell is blocked only if the player would be in
/// a still solid anywhere in it. Speed and moving things play no part, nor do cells that can vanish.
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

    /// Places from which the player can rise by so many px before it needs another.
    struct Boost {
        Box places;
        double rise = 0;
    };

    /// As `stepsFrom`, for a player that rises only by `boosts`. It tells only which cells are reached.
    [[nodiscard]] std::vector<int> climbFrom(Vec2 at, const std::vector<bool>& open,
                                             std::span<const Boost> boosts) const;

    [[nodiscard]] Box placesMeeting(const Box& box) const { return {box.min - m_reach.max, box.max - m_reach.min}; }

private:
    using Links = std::unordered_multimap<std::size_t, std::size_t>;

    void linkPortals(const SearchProblem& problem, const Body& body);
    [[nodiscard]] std::vector<bool> closedCells(const std::vector<bool>& open) const;

    /// Calls `visit(next, rises)` for each cell beside `cell`, or linked to it.
    template <class Visit>
    void forNext(std::size_t cell, const Links& links, Visit visit) const;
    template <class Visit>
    void forCells(const Box& places, Visit visit) const;
    void block(const Convex& core, const Convex& piece, std::vector<bool>& blocked,
               std::vector<std::size_t>* cells) const;
    [[nodiscard]] std::vector<int> spread(std::vector<std::size_t> queue, const std::vector<bool>& open,
                                          const Links& links) const;

    Box m_reach; ///< Round the player's shape and hurtbox.
    Box m_area;
    double m_side;
    int m_columns = 0;
    int m_rows = 0;
    std::vector<bool> m_blocked;
    std::vector<std::vector<std::size_t>> m_doorCells;
    Links m_portals; ///< From each cell in which one is met, to that of its end.
    Links m_portalsBack;
};

} // namespace graze::core
