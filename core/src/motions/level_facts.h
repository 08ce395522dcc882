#pragma once

#include "sim/state.h"

namespace graze::core {

/// What a search has found out about its level, for a motion's hints to go by.
struct LevelFacts {
    const Level& level;

    std::vector<int> players;   ///< As bodies; likewise below.
    std::vector<int> paths;     ///< The kinematic bodies that move.
    std::vector<Box> pathZones; ///< As `paths`.
    std::vector<int> roamers;   ///< The bouncers and NPCs. Empty unless one of them can matter.

    bool hasLadders = false;
    bool hasOneWays = false;
    bool hasIce = false;
    bool hasSolidRoamers = false;
    bool hasStillPaths = false;   ///< A kinematic body does not move, so it is in no list above.
    bool hasMovingGround = false; ///< A body is a ladder or is slippery.
    double speedFactor = 1;       ///< The greatest.
    double launchSpeed = 0;       ///< The greatest part of any spring's or stomp's velocity.
    bool watchesAngles = false;   ///< The target may ask how a body is turned.

    /// px by which other things may shift a player before its own move, and by which a floor may be below it.
    double slack = 1;

    [[nodiscard]] const Body& body(int index) const { return level.bodies()[index]; }
    [[nodiscard]] Box boxOf(const State& state, int index) const {
        return body(index).boundsAt(state.bodies[index].at);
    }
};

/// One body in one state of a search. Its questions err towards yes.
struct SearchedBody {
    const LevelFacts& facts;
    const State& all;
    int index;

    [[nodiscard]] const BodyState& state() const { return all.bodies[index]; }

    template <MotionSettings Settings>
    [[nodiscard]] const Settings& settings() const {
        return facts.body(index).source->motion.as<Settings>();
    }

    [[nodiscard]] bool isNearLadder() const {
        return facts.hasLadders && isNear([](const Surface& surface) { return surface.climbable; });
    }
    [[nodiscard]] bool isNearIce() const {
        return facts.hasIce && isNear([](const Surface& surface) { return surface.friction != 1; });
    }

    /// Whether there may be something to stand on or to jump off.
    [[nodiscard]] bool isNearSolid() const {
        return facts.hasSolidRoamers || facts.hasStillPaths || isByPath() ||
               isNear([](const Surface& surface) { return surface.solid || surface.climbable; }, wallReach);
    }

    /// Whether a kinematic body could touch it, at any point of its way.
    [[nodiscard]] bool isByPath() const {
        return std::ranges::any_of(facts.pathZones,
                                   [box = reach().grown(wallReach)](const Box& zone) { return zone.meets(box); });
    }

private:
    static constexpr double wallReach = 4; // px sideways at which a leaning wall can count

    [[nodiscard]] Box reach() const { return facts.boxOf(all, index).grown(facts.slack); }

    template <class Accepts>
    [[nodiscard]] bool isNear(Accepts accepts, double further = 0) const {
        bool found = facts.hasMovingGround;
        facts.level.forStill(reach().grown(further),
                             [&](const Obstacle& obstacle) { found = found || accepts(*obstacle.surface); });
        return found;
    }
};

} // namespace graze::core
