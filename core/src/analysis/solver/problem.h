#pragma once

#include "analysis/solver/solver.h"
#include "motions/solver_hints.h"

namespace graze::core {

/// A level and a target, with what follows from them for a search: above all, what cannot matter.
struct SearchProblem : LevelFacts {
    SearchProblem(const Level& source, const Target& wanted, bool takesHints = true);

    const Target& target;

    std::vector<const SolverHints*> hintsByBody;

    /// Some body has no hints. It may read anything, so nothing is left out of a state, and no bound holds.
    bool countsEverything = false;

    bool hasGoal = false;
    bool hasDamage = false;

    bool watchesOthers = false; ///< The target may be about bodies that no player is near.
    bool needsEveryPath = false;

    /// The ticks that the target can match in, and the one from which it no longer looks at the count.
    Tick firstTick = 0;
    Tick lastTick = std::numeric_limits<Tick>::max();
    Tick horizon = 0;

    std::vector<Box> aims;   ///< Where the target is, as far as is known.
    bool aimsAreAll = false; ///< It cannot be reached without meeting one of them.

    Box extent;               ///< Round all that is in the level.
    std::optional<Box> arena; ///< Players outside it have nothing more to find.

    [[nodiscard]] const SolverHints& hints(int index) const { return *hintsByBody[index]; }
    [[nodiscard]] bool isQuery() const { return target.kind == Target::Kind::Query; }
};

/// The nearest point of `box` to `from`, and its distance.
[[nodiscard]] std::pair<Vec2, double> nearestIn(const Box& box, const Box& from);

} // namespace graze::core
