#pragma once

#include "analysis/solver/solver.h"
#include "motions/solver_hints.h"

namespace graze::core {

/// What it means to a search that something can leave the scene.
enum class DoorRole : std::uint8_t {
    Idle,     ///< Nothing: it is a pickup that nothing needs, and does nothing else.
    Passing,  ///< It is part of the state, as a crumbling floor or an enemy is.
    Progress, ///< It is also worth going for: a door, or a pickup that something needs.
};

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

    std::vector<Box> aims;        ///< Where the target is, as far as is known.
    std::vector<Thing> aimThings; ///< As `aims`, if the target is goals or things.
    bool aimsAreAll = false;      ///< It cannot be reached without meeting one of them.

    std::vector<bool> neededNames; ///< As `Level::pickupNames`.
    std::vector<Thing> neededPickups;
    std::vector<DoorRole> doorRoles; ///< As `Level::doors`.

    Box extent;               ///< Round all that is in the level.
    std::optional<Box> arena; ///< Players outside it have nothing more to find.

    [[nodiscard]] const SolverHints& hints(int index) const { return *hintsByBody[index]; }
    [[nodiscard]] bool isQuery() const { return target.kind == Target::Kind::Query; }

    /// Whether it matters to the search that something is gone.
    [[nodiscard]] DoorRole roleOf(const Thing& thing) const;

    /// The farthest that a player moves in a tick, on each axis, but for being carried.
    [[nodiscard]] Vec2 fastestOf(const Body& player) const;

    /// px from a solid at which a player can make contact with it: a method that is not swept stops short.
    [[nodiscard]] double contactReachOf(const Body& player) const {
        return 2 * touchTolerance + (player.method == Method::Swept ? 0 : 1 + length(fastestOf(player)));
    }
};

/// The nearest point of `box` to `from`, and its distance.
[[nodiscard]] std::pair<Vec2, double> nearestIn(const Box& box, const Box& from);

} // namespace graze::core
