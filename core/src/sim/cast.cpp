#include "sim/cast.h"

#include "sim/corners.h"
#include "sim/ladders.h"
#include "sim/test_log.h"

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// Whether the corner that `shape` meets is only where the top of `platform` goes on from one that `shape` is in.
bool isAtOneWaySeam(const TickContext& tick, int body, const Convex& shape, const Blocker& platform) {
    const Vec2 normal = platform.hit.normal;
    const Vec2 beside =
        contactPoint(shape, platform.piece, normal) + Vec2{std::copysign(1.0, normal.x), 2} * cornerProbe;
    bool found = false;
    tick.forStill(body, Box::at(beside), [&](const Obstacle& other, Meeting meeting) {
        found = found || (tick.isPlatform(body, other, meeting) && contains(other.shape, beside) &&
                          overlaps(shape, other.shape));
    });
    return found;
}

/// Whether a body that does not move down could still meet a flat face of `platform` that looks up.
bool mayMeetSlope(const TickContext& tick, const ShapeCast& cast, const Obstacle& platform, Meeting meeting) {
    const Hull& hull = *platform.shape.hull;
    return meeting == Meeting::OneWay && tick.body(cast.body).method == Method::Swept &&
           (!hull.isConvex() || !hull.firstPiece().corners.empty());
}

/// Whether the hit of `shape` is on a flat face that looks up. The corner at a face's foot counts where the ground goes
/// on from it, since that is only a seam.
bool isOnSlope(const TickContext& tick, int body, const Convex& shape, const Hit& hit) {
    if (hit.feature != Feature::Corner) {
        return hit.feature == Feature::Face && looksUp(hit.normal);
    }
    if (looksUp(hit.normal) == looksUp(hit.otherNormal)) {
        return looksUp(hit.normal);
    }
    constexpr double steepestFall = 64; // px for each px aside
    const Vec2 slope = looksUp(hit.normal) ? hit.normal : hit.otherNormal;
    const Convex downhill = shape.movedBy(Vec2{std::copysign(1.0, slope.x), steepestFall} * cornerProbe);
    bool goesOn = false;
    tick.forNear(body, downhill.bounds(), [&](const Obstacle& other, Meeting meeting) {
        goesOn =
            goesOn || (meeting != Meeting::Touch && overlaps(downhill, other.shape) && !overlaps(shape, other.shape));
    });
    return goesOn;
}

/// Whether a hit on a piece of a platform stops `cast`. If so, its normal is that of the face that does.
bool isStoppedBy(const TickContext& tick, const ShapeCast& cast, const Obstacle& platform, const Convex& piece,
                 Hit& hit) {
    if (!cast.descending) {
        if (!isOnSlope(tick, cast.body, tick.body(cast.body).shapeAt(cast.from + cast.move * hit.time), hit)) {
            return false;
        }
        if (!looksUp(hit.normal)) {
            std::swap(hit.normal, hit.otherNormal);
        }
    }
    if (isCut({platform, piece, hit}, hit.normal)) { // It is met only at its end, where the outline has a say.
        if (hit.feature != Feature::Corner || isCut({platform, piece, hit}, hit.otherNormal)) {
            return false;
        }
        std::swap(hit.normal, hit.otherNormal);
    }
    return isLanding(tick, cast, {platform, piece, hit});
}

/// Whether a body that is on its way out of a path object only meets an edge of that from inside, or where one that it
/// is in ends.
bool isAtInnerEdge(const TickContext& tick, const ShapeCast& cast, const Blocker& blocker) {
    const Placed object = tick.rimOf(blocker.obstacle);
    if (cast.passesPaths != PathsPassed::Overlapped || blocker.obstacle.body < 0 || object.hull->isConvex()) {
        return false;
    }
    const Convex there = tick.body(cast.body).shapeAt(cast.from + cast.move * blocker.hit.time);
    const Convex point = Convex::circle(contactPoint(there, blocker.piece, blocker.hit.normal), 0);
    bool found = object.hull != blocker.obstacle.shape.hull &&
                 contains(blocker.obstacle.shape, point.core.min + blocker.hit.normal * cornerProbe);
    object.forPieces(point.bounds().grown(touchTolerance), [&](const Convex& piece) {
        found = found || (overlaps(there, piece) && separation(point, piece).distance <= touchTolerance);
    });
    return found;
}

bool areSideBySide(const Box& a, const Box& b) {
    return std::abs(std::max(a.min.x - b.max.x, b.min.x - a.max.x)) <= touchTolerance;
}

/// How far a body still is from the surface of a later hit at `time`, in px. A tie goes by this and not by the way that
/// is left, since a glancing move draws out the rounding of a place.
double gapAt(double time, Vec2 move, const Hit& hit) {
    return (hit.time - time) * std::max(-dot(move, hit.normal), -dot(move, hit.otherNormal));
}

/// Records a test of `cast` that ended at that share of its move.
void noteSweep(TestLog& log, const TickContext& tick, const ShapeCast& cast, Note outcome, const Blocker& tested) {
    const Vec2 at = cast.from + cast.move * tested.hit.time;
    const auto [from, to] = cast.during.value_or(Stretch{});
    log.add(outcome, tested.obstacle.thing, at, measureOf(tick.body(cast.body).shapeAt(at), tested.piece),
            from + (to - from) * tested.hit.time);
}

/// Gathers the earliest hits, with those that tie with them, into the scratch. Says whether the body moves straight up
/// or down, flush with the side of a piece.
bool gatherHits(const TickContext& tick, const ShapeCast& cast) {
    std::vector<Blocker>& found = tick.scratch.blockers;
    found.clear();
    const Convex shape = tick.body(cast.body).shapeAt(cast.from);
    const double tie = touchTolerance / 2 / length(cast.move); // The most that the times of a tie can differ by.
    double first = infinity;
    bool isBeside = false;
    TestLog log(tick, cast.body, cast.during ? std::optional(Note::Solids) : std::nullopt, cast.from, cast.move);
    forStretches(shape.bounds(), cast.move, [&](const Box& region, double until) {
        tick.forNear(cast.body, region, [&](const Obstacle& obstacle, Meeting meeting) {
            const bool oneWay = tick.isPlatform(cast.body, obstacle, meeting);
            if (meeting != Meeting::Block && !oneWay) {
                return;
            }
            if (oneWay && (cast.passesOneWay || (!cast.descending && !mayMeetSlope(tick, cast, obstacle, meeting)) ||
                           overlaps(shape, obstacle.shape))) {
                if (log.isOn() && meeting == Meeting::OneWay) {
                    log.add(Note::OneWay, obstacle, cast.from, shape, 0);
                }
                return;
            }
            tick.noteTest(cast.body, obstacle.thing);
            const Box beforeFirst = shape.bounds().swept(cast.move * std::min(1.0, first + tie)).grown(touchTolerance);
            const Placed pieces = cast.passesPaths == PathsPassed::Overlapped ? tick.rimOf(obstacle) : obstacle.shape;
            pieces.forPieces(region, [&](const Convex& piece) {
                if (!piece.bounds().meets(beforeFirst) || isPassed(tick, cast, obstacle, piece)) {
                    return;
                }
                isBeside = isBeside || (cast.move.x == 0 && areSideBySide(shape.core, piece.core));
                std::optional<Hit> hit = sweep(shape, cast.move, piece);
                const bool isEarly = hit && hit->time <= first + tie;
                const bool blocks = isEarly && (oneWay ? isStoppedBy(tick, cast, obstacle, piece, *hit)
                                                       : !isAtInnerEdge(tick, cast, {obstacle, piece, *hit}));
                if (blocks) {
                    first = std::min(first, hit->time);
                    found.push_back({obstacle, piece, *hit});
                }
                if (log.isOn() && (blocks || meeting != Meeting::Touch)) {
                    const Note met = oneWay && isEarly && !blocks ? Note::OneWay : Note::Reaches;
                    noteSweep(log, tick, cast, hit ? met : Note::Misses,
                              {obstacle, piece, hit.value_or(Hit{.time = 1})});
                }
            });
        });
        return first + tie >= until;
    });
    std::erase_if(found, [&](const Blocker& blocker) {
        return blocker.hit.time > first + tie || gapAt(first, cast.move, blocker.hit) > tieTolerance;
    });
    for (Blocker& blocker : found) {
        blocker.hit.time = first;
    }
    return isBeside;
}

auto orderOf(const Blocker& blocker) {
    const Box& box = blocker.piece.core;
    return std::tuple(blocker.obstacle.thing, box.min.y, box.min.x, box.max.y, box.max.x, blocker.hit.normal.y,
                      blocker.hit.normal.x);
}

} // namespace

std::span<const Blocker> firstBlockers(const TickContext& tick, const ShapeCast& cast) {
    if (dot(cast.move, cast.move) == 0) {
        return {};
    }
    const bool isBesideAPiece = gatherHits(tick, cast);
    std::vector<Blocker>& found = tick.scratch.blockers;
    if (found.empty()) {
        return {};
    }
    settleCorners(tick, cast, isBesideAPiece);
    const Feature best = std::ranges::min(found, {}, [](const Blocker& b) { return b.hit.feature; }).hit.feature;
    std::erase_if(found, [&](const Blocker& blocker) {
        return blocker.hit.feature != best && (!cast.keepsCurves || blocker.hit.feature != Feature::Curve);
    });
    std::ranges::sort(found, {}, orderOf);
    const auto twins = std::ranges::unique(found, {}, orderOf);
    found.erase(twins.begin(), twins.end());
    return found;
}

bool isLanding(const TickContext& tick, const ShapeCast& cast, const Blocker& platform) {
    const Hit& hit = platform.hit;
    const Convex there = tick.body(cast.body).shapeAt(cast.from + cast.move * hit.time);
    if (!looksUp(hit.normal) || overlaps(there, platform.obstacle.shape)) {
        return false;
    }
    const bool ladder = tick.meeting(cast.body, platform.obstacle) == Meeting::Touch;
    if (ladder && ladderGoesOnAbove(tick, cast.body, contactPoint(there, platform.piece, hit.normal))) {
        return false;
    }
    return hit.feature != Feature::Curve ||
           (-hit.normal.y >= cast.leastUp && !isAtOneWaySeam(tick, cast.body, there, platform));
}

bool isPassed(const TickContext& tick, const ShapeCast& cast, const Obstacle& obstacle, const Convex& piece) {
    if (obstacle.body < 0) {
        return false;
    }
    const MotionKind motion = tick.body(obstacle.body).motion;
    if (isKinematic(motion)) {
        return obstacle.body == cast.except || cast.passesPaths == PathsPassed::All ||
               (cast.passesPaths == PathsPassed::Overlapped &&
                overlaps(tick.body(cast.body).shapeAt(cast.from), piece));
    }
    return (cast.passesBouncers && isBouncer(motion)) || (cast.passesMovers && isMover(motion));
}

bool isFree(const TickContext& tick, const ShapeCast& cast, Vec2 at) {
    const Convex shape = tick.body(cast.body).shapeAt(at);
    bool free = true;
    tick.forNear(cast.body, shape.bounds(), [&](const Obstacle& obstacle, Meeting meeting) {
        obstacle.shape.forPieces(shape.bounds(), [&](const Convex& piece) {
            free =
                free && (meeting != Meeting::Block || !overlaps(shape, piece) || isPassed(tick, cast, obstacle, piece));
        });
    });
    return free;
}

bool isFree(const TickContext& tick, int body, Vec2 at) {
    return isFree(tick, {body, at, {}}, at);
}

std::span<const Obstacle> solidsAt(const TickContext& tick, int body, Vec2 at) {
    return solidsEntered(tick, body, at, at);
}

std::span<const Obstacle> solidsEntered(const TickContext& tick, int body, Vec2 from, Vec2 at, bool noted) {
    std::vector<Obstacle>& found = tick.scratch.overlapped;
    found.clear();
    const Convex shape = tick.body(body).shapeAt(at);
    const Convex before = tick.body(body).shapeAt(from);
    const auto landsOn = [&](const Obstacle& obstacle) {
        if (at.y <= from.y || overlaps(before, obstacle.shape)) {
            return false;
        }
        const std::optional<Hit> hit = firstOverlap(before, at - from, obstacle.shape);
        if (!hit || !looksUp(hit->normal)) {
            return false;
        }
        return obstacle.surface->solid ||
               !ladderGoesOnAbove(tick, body,
                                  approach(before.movedBy((at - from) * hit->time), obstacle.shape, 1).point);
    };
    TestLog log(tick, body, noted ? std::optional(Note::Solids) : std::nullopt, at, {});
    tick.forNear(body, shape.bounds(), [&](const Obstacle& obstacle, Meeting meeting) {
        if (meeting != Meeting::Block && !tick.isPlatform(body, obstacle, meeting)) {
            return;
        }
        tick.noteTest(body, obstacle.thing);
        const bool inside = overlaps(shape, obstacle.shape);
        const bool blocks = inside && (meeting == Meeting::Block || landsOn(obstacle));
        if (blocks) {
            found.push_back(obstacle);
        }
        if (log.isOn() && (blocks || meeting != Meeting::Touch)) {
            log.add(blocks ? Note::Overlaps : (inside ? Note::OneWay : Note::IsClear), obstacle, at, shape, 1);
        }
    });
    std::ranges::sort(found, {}, &Obstacle::thing);
    return found;
}

Vec2 flushWith(const Body& body, Vec2 at, Vec2 normal, const Box& obstacle) {
    const Box& own = body.box;
    if (normal.y == 0) {
        at.x = normal.x < 0 ? obstacle.min.x - own.max.x : obstacle.max.x - own.min.x;
    } else if (normal.x == 0) {
        at.y = normal.y < 0 ? obstacle.min.y - own.max.y : obstacle.max.y - own.min.y;
    }
    return at;
}

Vec2 restingPlace(const TickContext& tick, int body, Vec2 at, const Blocker& blocker) {
    const Vec2 normal = blocker.hit.normal;
    Vec2 flush = flushWith(tick.body(body), at, normal, blocker.piece.bounds());
    if (!isAxisAligned(normal) && blocker.hit.sunk > tieTolerance) {
        flush = at - normal * std::min(0.0, separation(tick.body(body).shapeAt(at), blocker.piece).distance);
    }
    return length(flush - at) <= tieTolerance || isFree(tick, body, flush) ? flush : at;
}

Contact blockContact(const Body& body, Vec2 at, Vec2 rest, const Blocker& blocker) {
    Contact contact;
    contact.normal = blocker.hit.normal;
    contact.depth = std::max(0.0, -dot(rest, contact.normal));
    contact.point = contactPoint(body.shapeAt(at), blocker.piece, contact.normal);
    contact.wanted = body.boundsAt(at + rest);
    contact.other = blocker.obstacle.shape.bounds();
    return contact;
}

} // namespace graze::core
