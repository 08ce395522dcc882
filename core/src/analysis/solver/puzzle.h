#pragma once

#include "analysis/solver/solver.h"
#include "sim/state.h"

namespace graze::core {

/// A level and a target, with what follows from them for a search: above all, what cannot matter.
struct Puzzle {
    Puzzle(const Level& source, const Target& wanted);

    const Level& level;
    const Target& target;

    std::vector<int> players; ///< As bodies; likewise below.
    std::vector<int> paths;
    std::vector<Box> pathZones; ///< As `paths`.
    std::vector<int> bouncers;  ///< Empty unless one of them can matter.
    std::vector<int> spikes;

    bool hasGoal = false;
    bool hasLadders = false;
    bool hasOneWays = false;
    bool hasIce = false;
    bool hasDamage = false;
    bool hasMovingGround = false; ///< A body is a ladder or is slippery.
    double speedFactor = 1;       ///< The greatest.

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

    [[nodiscard]] const Body& body(int index) const { return level.bodies()[index]; }
    [[nodiscard]] Box boxOf(const State& state, int index) const {
        return body(index).boundsAt(state.bodies[index].at);
    }
    [[nodiscard]] bool isQuery() const { return target.kind == Target::Kind::Query; }

    /// Whether a still surface that `accepts` takes is within a tick's reach of a body.
    template <class Accepts>
    [[nodiscard]] bool isNear(const State& state, int index, Accepts accepts) const {
        bool found = hasMovingGround;
        level.forStill(boxOf(state, index).grown(slack),
                       [&](const Obstacle& obstacle) { found = found || accepts(*obstacle.surface); });
        return found;
    }

    /// Whether a path object could touch a body, whatever its phase.
    [[nodiscard]] bool isByPath(const State& state, int index) const;

    /// px by which other things may shift a player before its own move, and by which a floor may be below it.
    double slack = 1;
};

/// The nearest point of `box` to `from`, and its distance.
[[nodiscard]] std::pair<Vec2, double> nearestIn(const Box& box, const Box& from);

} // namespace graze::core
