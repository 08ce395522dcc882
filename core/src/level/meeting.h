#pragma once

#include "level/level.h"

// Who meets whom. The simulation plays by these rules, and the audit holds a recording to them.

namespace graze::core {

/// How a thing acts on a mover.
enum class Meeting : std::uint8_t { None, Block, OneWay, Touch };

/// What a meeting depends on that the level does not know.
struct Encounter {
    bool otherIsGone = false;
    bool moverIsRecorded = false; ///< See `BodyFrame::recorded`.
    bool otherIsRecorded = false;
};

/// Whether `body` is on rails round `object`.
inline bool runsOn(const Body& body, int object) {
    return body.link == object && isOnRails(body.motion);
}

/// Whether two movers that are both there block each other. A crowd asks this of every pair.
inline bool moversBlock(const Level& level, const Body& own, const Body& theirs) {
    return own.solid && theirs.solid && !level.tags().keepsApart(own.object, Thing::object(theirs.object));
}

inline Meeting meetingOf(const Level& level, int mover, const Obstacle& other, Encounter encounter) {
    const Body& own = level.bodies()[mover];
    if (own.marker || encounter.otherIsGone || level.tags().keepsApart(own.object, other.thing) ||
        (other.thing.isObject() && runsOn(own, other.thing.index))) {
        return Meeting::None;
    }
    bool canBlock = true;
    if (other.body >= 0) {
        const Body& theirs = level.bodies()[other.body];
        if (theirs.marker || runsOn(theirs, own.object)) {
            return Meeting::None;
        }
        if (encounter.otherIsRecorded) {
            // Games seldom call their own bodies solid, so one that is called so blocks the rest, as a platform would.
            canBlock = own.solid || encounter.moverIsRecorded;
        } else if (!isKinematic(theirs.motion)) {
            return moversBlock(level, own, theirs) ? Meeting::Block : Meeting::Touch;
        }
    }
    if (!canBlock || !other.surface->solid || isOnRails(own.motion)) {
        return Meeting::Touch;
    }
    return other.surface->oneWay ? Meeting::OneWay : Meeting::Block;
}

/// Whether `mover` is the `a` of its contacts with the body `other`, or with a still thing if that is -1. Of two
/// movers that is the player, or else the earlier.
inline bool leadsContact(const Level& level, int mover, int other) {
    if (other < 0 || !isMover(level.bodies()[other].motion)) {
        return true;
    }
    const bool player = isPlayer(level.bodies()[mover].motion);
    return player == isPlayer(level.bodies()[other].motion) ? mover < other : player;
}

} // namespace graze::core
