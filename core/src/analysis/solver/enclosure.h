#pragma once

#include "analysis/solver/free_space.h"

namespace graze::core {

/// Whether the player can never be on the far side of a still solid without having gone round it or through a portal.
[[nodiscard]] bool respectsWalls(const SearchProblem& problem, int player);

/// All that the only player could get to, with every door open whose switch or keys it could get to. It errs towards
/// more, and holds everything if the level has something that it cannot bound.
class Enclosure {
public:
    /// By `Obstruction::Walls` the player can fly. By `Obstruction::Height` it can cross any gap, but rises no more
    /// than it can jump.
    Enclosure(const SearchProblem& problem, Obstruction by, const GoesOn& goesOn);

    /// What keeps the player from that one of the problem's aims.
    [[nodiscard]] std::optional<Obstruction> obstructionOf(std::size_t aim) const;

private:
    [[nodiscard]] bool meets(const Thing& thing) const;

    /// Says whether any door was opened.
    bool openDoors(std::vector<bool>& open);

    const SearchProblem& m_problem;
    Obstruction m_by;
    std::optional<FreeSpace> m_space; ///< None if it holds everything.
    std::vector<int> m_steps;
    std::vector<std::int64_t> m_pickups; ///< As `Level::pickupNames`: how many that are needed it could take.
};

} // namespace graze::core
