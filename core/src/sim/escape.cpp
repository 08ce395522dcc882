#include "sim/escape.h"

#include "sim/cast.h"

namespace graze::core {
namespace {

constexpr double longestEscape = 256; // px

enum class Among : std::uint8_t { All, Still };

std::optional<Vec2> firstPlaceClearOf(const TickContext& tick, int index, Vec2 start, Vec2 way, double reach,
                                      Among among) {
    const Body& body = tick.body(index);
    for (Vec2 at = start; dot(at - start, way) <= reach;) {
        const std::span<const Obstacle> solids = solidsAt(tick, index, at);
        const auto counts = [&](const Obstacle& solid) { return among == Among::All || solid.body < 0; };
        if (std::ranges::none_of(solids, counts)) {
            return at;
        }
        const Convex shape = body.shapeAt(at);
        Vec2 farthest = at + way * touchTolerance;
        for (const Obstacle& solid : solids) {
            solid.shape.forPieces(shape.bounds(), [&](const Convex& piece) {
                if (counts(solid) && overlaps(shape, piece)) {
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

/// Whether the straight way from `start` to `end` enters a body that it was clear of, or a still solid once it is out
/// of all those. That would be a way through a wall.
bool entersASolid(const TickContext& tick, int index, Vec2 start, Vec2 way, Vec2 end) {
    const Body& body = tick.body(index);
    const Vec2 outOfStill =
        firstPlaceClearOf(tick, index, start, way, dot(end - start, way), Among::Still).value_or(end);
    bool enters = false;
    tick.forNear(index, body.boundsAt(start).joined(body.boundsAt(end)), [&](const Obstacle& other, Meeting meeting) {
        const Vec2 from = other.body >= 0 ? start : outOfStill;
        if (enters || meeting == Meeting::Touch || overlaps(body.shapeAt(from), other.shape)) {
            return;
        }
        const std::optional<Hit> hit = firstOverlap(body.shapeAt(from), end - from, other.shape);
        enters = hit && (meeting == Meeting::Block ||
                         (looksUp(hit->normal) && (way == downward || hit->feature == Feature::Face)));
    });
    return enters;
}

std::optional<Vec2> nearestFreePlace(const TickContext& tick, int index) {
    const Vec2 start = tick.state.bodies[index].at;
    std::optional<Vec2> best;
    double reach = longestEscape;
    for (const Vec2 way : {upward, leftward, rightward, downward}) {
        const std::optional<Vec2> place = firstFreePlace(tick, index, start, way, reach);
        if (place && !entersASolid(tick, index, start, way, *place)) {
            best = place;
            reach = dot(*place - start, way) - tieTolerance;
        }
    }
    return best;
}

} // namespace

std::optional<Vec2> firstFreePlace(const TickContext& tick, int index, Vec2 start, Vec2 way, double reach) {
    return firstPlaceClearOf(tick, index, start, way, reach, Among::All);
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
        state.grounded = false;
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
