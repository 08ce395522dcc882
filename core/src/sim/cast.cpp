#include "sim/cast.h"

namespace graze::core {
namespace {

bool looksUp(Vec2 normal) {
    return normal.y < -1e-9;
}

/// Keeps of `hit` what a one-way solid has: faces that look up.
std::optional<Hit> oneWayPart(std::optional<Hit> hit) {
    if (!hit || !looksUp(hit->normal)) {
        return std::nullopt;
    }
    return hit;
}

bool isPassed(const TickContext& tick, const Cast& cast, const Obstacle& obstacle) {
    return cast.passesBouncers && obstacle.body >= 0 && tick.body(obstacle.body).motion == MotionKind::Bounce;
}

bool isFreeFor(const TickContext& tick, const Cast& cast, Vec2 at) {
    const Convex shape = tick.body(cast.body).shapeAt(at);
    bool free = true;
    tick.forNear(cast.body, shape.bounds(), [&](const Obstacle& obstacle, Meeting meeting) {
        free =
            free && (meeting != Meeting::Block || isPassed(tick, cast, obstacle) || !overlaps(shape, obstacle.shape));
    });
    return free;
}

/// Gathers the earliest hits, with those that tie with them, into the scratch.
void gatherHits(const TickContext& tick, const Cast& cast) {
    std::vector<Blocker>& found = tick.scratch.blockers;
    found.clear();
    const Convex shape = tick.body(cast.body).shapeAt(cast.from);
    const double tie = tieTolerance / length(cast.move);
    double first = infinity;
    forStretches(shape.bounds(), cast.move, [&](const Box& region, double until) {
        tick.forNear(cast.body, region, [&](const Obstacle& obstacle, Meeting meeting) {
            const bool oneWay = meeting == Meeting::OneWay;
            if (meeting == Meeting::Touch || isPassed(tick, cast, obstacle) ||
                (oneWay && (!cast.descending || overlaps(shape, obstacle.shape)))) {
                return;
            }
            tick.noteTest(cast.body, obstacle.thing);
            obstacle.shape.forPieces(region, [&](const Convex& piece) {
                std::optional<Hit> hit = sweep(shape, cast.move, piece);
                hit = oneWay ? oneWayPart(hit) : hit;
                if (hit && hit->time <= first + tie) {
                    first = std::min(first, hit->time);
                    found.push_back({obstacle, piece, *hit});
                }
            });
        });
        return first + tie >= until;
    });
    std::erase_if(found, [&](const Blocker& blocker) { return blocker.hit.time > first + tie; });
    for (Blocker& blocker : found) {
        blocker.hit.time = first;
    }
}

/// Gives a corner hit the normal of a face that a body could really lie on. False if both are buried.
bool settleCorner(const TickContext& tick, const Cast& cast, Blocker& blocker) {
    constexpr double probe = 1e-3; // px along the face
    Hit& hit = blocker.hit;
    const auto isExposed = [&](Vec2 face, Vec2 other) {
        const Vec2 along = unit(withoutPart(-other, face));
        return isFreeFor(tick, cast, cast.from + cast.move * hit.time + face * hit.sunk + along * probe);
    };
    if (isExposed(hit.normal, hit.otherNormal)) {
        return true;
    }
    if ((blocker.obstacle.surface->oneWay && !looksUp(hit.otherNormal)) || !isExposed(hit.otherNormal, hit.normal)) {
        return false;
    }
    std::swap(hit.normal, hit.otherNormal);
    return true;
}

auto orderOf(const Blocker& blocker) {
    const Box& box = blocker.piece.core;
    return std::tuple(blocker.obstacle.thing, box.min.y, box.min.x, box.max.y, box.max.x, blocker.hit.normal.y,
                      blocker.hit.normal.x);
}

} // namespace

std::span<const Blocker> firstBlockers(const TickContext& tick, const Cast& cast) {
    if (dot(cast.move, cast.move) == 0) {
        return {};
    }
    gatherHits(tick, cast);
    std::vector<Blocker>& found = tick.scratch.blockers;
    if (found.empty()) {
        return {};
    }
    const Feature best = std::ranges::min(found, {}, [](const Blocker& b) { return b.hit.feature; }).hit.feature;
    std::erase_if(found, [best](const Blocker& blocker) { return blocker.hit.feature != best; });
    std::ranges::sort(found, {}, orderOf);
    if (best == Feature::Corner) {
        std::size_t kept = 0;
        for (Blocker blocker : found) {
            if (settleCorner(tick, cast, blocker)) {
                found[kept++] = blocker;
            }
        }
        found.resize(kept > 0 ? kept : found.size());
    }
    return found;
}

bool isFree(const TickContext& tick, int body, Vec2 at) {
    return isFreeFor(tick, {body, at, {}}, at);
}

std::span<const Obstacle> solidsAt(const TickContext& tick, int body, Vec2 at) {
    return solidsEntered(tick, body, at, at);
}

std::span<const Obstacle> solidsEntered(const TickContext& tick, int body, Vec2 from, Vec2 at) {
    std::vector<Obstacle>& found = tick.scratch.overlapped;
    found.clear();
    const Convex shape = tick.body(body).shapeAt(at);
    const Convex before = tick.body(body).shapeAt(from);
    const auto landsOn = [&](const Obstacle& obstacle) {
        return at.y > from.y && !overlaps(before, obstacle.shape) &&
               oneWayPart(firstOverlap(before, at - from, obstacle.shape));
    };
    tick.forNear(body, shape.bounds(), [&](const Obstacle& obstacle, Meeting meeting) {
        if (meeting == Meeting::Touch) {
            return;
        }
        tick.noteTest(body, obstacle.thing);
        if (overlaps(shape, obstacle.shape) && (meeting == Meeting::Block || landsOn(obstacle))) {
            found.push_back(obstacle);
        }
    });
    std::ranges::sort(found, {}, &Obstacle::thing);
    return found;
}

Vec2 flushWith(const Body& body, Vec2 at, Vec2 normal, const Box& obstacle) {
    const Box& own = body.hull->bounds();
    if (normal.y == 0) {
        at.x = normal.x < 0 ? obstacle.min.x - own.max.x : obstacle.max.x - own.min.x;
    } else if (normal.x == 0) {
        at.y = normal.y < 0 ? obstacle.min.y - own.max.y : obstacle.max.y - own.min.y;
    }
    return at;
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
