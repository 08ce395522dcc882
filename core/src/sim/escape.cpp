#include "sim/escape.h"

#include "sim/cast.h"

namespace graze::core {
namespace {

constexpr double longestEscape = 256; // px

std::optional<Vec2> nearestFreePlace(const TickContext& tick, int index) {
    std::optional<Vec2> best;
    double reach = longestEscape;
    for (const Vec2 way : {upward, leftward, rightward, downward}) {
        if (const std::optional<Vec2> place = firstFreePlace(tick, index, tick.state.bodies[index].at, way, reach)) {
            best = place;
            reach = dot(*place - tick.state.bodies[index].at, way) - tieTolerance;
        }
    }
    return best;
}

} // namespace

std::optional<Vec2> firstFreePlace(const TickContext& tick, int index, Vec2 start, Vec2 way, double reach) {
    const Body& body = tick.body(index);
    for (Vec2 at = start; dot(at - start, way) <= reach;) {
        const std::span<const Obstacle> solids = solidsAt(tick, index, at);
        if (solids.empty()) {
            return at;
        }
        const Convex shape = body.shapeAt(at);
        Vec2 farthest = at + way * touchTolerance;
        for (const Obstacle& solid : solids) {
            solid.shape.forPieces(shape.bounds(), [&](const Convex& piece) {
                if (overlaps(shape, piece)) {
                    const Separation exit = exitAlong(shape, way, piece);
                    const Vec2 clear =
                        exit.normal == way ? flushWith(body, at, way, piece.bounds()) : at - way * exit.distance;
                    farthest = dot(clear - farthest, way) > 0 ? clear : farthest;
                }
            });
        }
        at = farthest;
    }
    return std::nullopt;
}

bool leaveSolids(const TickContext& tick, int body) {
    BodyState& state = tick.state.bodies[body];
    const Vec2 start = state.at;
    if (isFree(tick, body, start)) {
        state.stuck = false;
        return true;
    }
    const std::optional<Vec2> free = nearestFreePlace(tick, body);
    const std::span<const Obstacle> solids = solidsAt(tick, body, start);
    if (!free) {
        if (!state.stuck) {
            tick.raise(EventType::Stuck, body, solids.front().thing);
        }
        tick.note(body, SolverStep::Kind::Stuck, {}, solids.front().thing);
        state.stuck = true;
        return false;
    }
    const Body& own = tick.body(body);
    for (const Obstacle& solid : solids) {
        Contact contact;
        contact.normal = unit(*free - start);
        contact.depth = length(*free - start);
        contact.point = approach(own.shapeAt(*free), solid.shape, 2 * longestEscape).point;
        contact.wanted = own.boundsAt(start);
        contact.other = solid.shape.bounds();
        tick.addContact(body, solid, contact);
    }
    tick.note(body, SolverStep::Kind::Escape, *free - start, solids.front().thing);
    tick.bend(body, 0, *free);
    state.at = *free;
    state.stuck = false;
    return true;
}

} // namespace graze::core
