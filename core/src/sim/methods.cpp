#include "sim/methods.h"

#include "sim/cast.h"
#include "sim/test_log.h"

// What hand-written games do, faults included.

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// `from`, with its coordinate along `axis` taken from `to`.
Vec2 alongAxis(Vec2 from, Vec2 to, Vec2 axis) {
    return axis.x != 0 ? Vec2{to.x, from.y} : Vec2{from.x, to.y};
}

/// Makes the contact of a body that would overlap `solid` at `wanted`, and stops its velocity going on into it.
void block(const TickContext& tick, int body, Vec2 wanted, const Obstacle& solid, Vec2 normal) {
    const Body& own = tick.body(body);
    const Approach overlap = approach(own.shapeAt(wanted), solid.shape, 0);
    Contact contact;
    contact.normal = normal;
    contact.depth = -overlap.apart.distance;
    contact.time = 1;
    contact.wanted = own.boundsAt(wanted);
    contact.other = solid.shape.bounds();
    // A world edge has one face only, even for a body that is past it and steps another way.
    const bool facesIt = overlap.apart.normal == normal || !solid.shape.hull->isConvex() || solid.thing.isEdge();
    contact.point =
        facesIt ? overlap.point
                : contactPoint(own.shapeAt(wanted), solid.shape.hull->firstPiece().movedBy(solid.shape.at), normal);
    tick.addContact(body, solid, contact);
    Vec2& velocity = tick.state.bodies[body].velocity;
    velocity = dot(velocity, normal) < 0 ? withoutPart(velocity, normal) : velocity;
}

/// `at` pushed along `normal` by `distance`, and exactly flush where that brings it to a side of the solid's box.
Vec2 pushedOut(const Body& body, Vec2 at, Vec2 normal, double distance, const Obstacle& solid) {
    const Vec2 pushed = at + normal * distance;
    const Vec2 flush = flushWith(body, pushed, normal, solid.shape.bounds());
    return length(flush - pushed) <= touchTolerance ? flush : pushed;
}

/// Records that a body `at` a place in `solid` is put out of it by `push`.
void notePush(const TickContext& tick, int body, Note kind, Vec2 at, const Obstacle& solid, Vec2 push) {
    if (tick.wantsDetailOf(body)) {
        const Measure measure = measureOf(tick.body(body).shapeAt(at), solid.shape);
        tick.note(body, {kind, 0, push, solid.thing, 1, length(push), at, measure});
    }
}

/// Goes to `target`, which lies along one axis, unless it would overlap a solid there.
void tryStep(const TickContext& tick, int body, Vec2 target) {
    const Vec2 from = tick.state.bodies[body].at;
    if (target == from) {
        return;
    }
    tick.note(body, Note::Axis, target - from);
    const std::span<const Obstacle> solids = solidsEntered(tick, body, from, target, true);
    for (const Obstacle& solid : solids) {
        block(tick, body, target, solid, unit(from - target));
    }
    if (!solids.empty()) {
        tick.note(body, Note::Drop, target - from, solids.front().thing);
        return;
    }
    tick.note(body, Note::Free, target - from);
    tick.place(body, target);
}

void stepAndSnap(const TickContext& tick, int body, Vec2 target) {
    const Body& own = tick.body(body);
    const Vec2 from = tick.state.bodies[body].at;
    if (target == from) {
        return;
    }
    tick.note(body, Note::Axis, target - from);
    const Vec2 back = unit(from - target);
    Vec2 at = target;
    // Backing out of one solid can lead into another, but never farther than where the step began.
    while (dot(from - at, back) > 0) {
        const std::span<const Obstacle> solids = solidsEntered(tick, body, from, at, at == target);
        if (solids.empty()) {
            break;
        }
        const Vec2 tried = at;
        for (const Obstacle& solid : solids) {
            const Vec2 clear = pushedOut(own, tried, back, exitDistance(own.shapeAt(tried), back, solid.shape), solid);
            at = dot(clear - at, back) > 0 ? clear : at;
            block(tick, body, tried, solid, back);
            notePush(tick, body, Note::Snap, tried, solid, clear - tried);
        }
    }
    if (at == target) {
        tick.note(body, Note::Free, target - from);
    }
    tick.place(body, dot(from - at, back) > 0 ? at : from);
}

void stepByPixels(const TickContext& tick, int body, Vec2 axis, double distance) {
    BodyState& state = tick.state.bodies[body];
    double& remainder = axis.x != 0 ? state.remainder.x : state.remainder.y;
    const double whole = std::round(remainder + distance);
    remainder = remainder + distance - whole;
    if (distance != 0 && tick.wantsDetailOf(body)) {
        tick.note(body, {Note::Pixels, 0, axis * distance, {}, remainder, whole, state.at});
    }
    const Vec2 start = state.at;
    const Vec2 pixel = axis * std::copysign(1.0, whole);
    const auto pixels = static_cast<std::int64_t>(std::abs(whole));
    std::int64_t gone = 0;
    const auto after = [&](std::int64_t count) { return start + pixel * static_cast<double>(count); };
    while (gone < pixels && solidsEntered(tick, body, after(gone), after(gone + 1)).empty()) {
        ++gone;
    }
    if (gone > 0) {
        tick.note(body, Note::Free, after(gone) - start);
        tick.place(body, after(gone));
    }
    if (gone < pixels) {
        tryStep(tick, body, after(gone + 1));
        remainder = 0;
    }
}

void moveByAxes(const TickContext& tick, int body, Vec2 target) {
    const Vec2& at = tick.state.bodies[body].at;
    const Vec2 move = target - at;
    for (const Vec2 axis : {rightward, downward}) {
        switch (tick.body(body).method) {
        case Method::AxisSnap: stepAndSnap(tick, body, alongAxis(at, target, axis)); break;
        case Method::Pixel: stepByPixels(tick, body, axis, dot(move, axis)); break;
        default: tryStep(tick, body, alongAxis(at, target, axis));
        }
        if (axis == rightward) {
            tick.bend(body, 0.5, at);
        }
    }
}

void moveAndPushOut(const TickContext& tick, int body, Vec2 target) {
    const Body& own = tick.body(body);
    Vec2 at = target;
    const Vec2 from = tick.state.bodies[body].at;
    for (const Obstacle& solid : solidsEntered(tick, body, from, target, true)) {
        const Convex shape = own.shapeAt(at);
        if (!overlaps(shape, solid.shape)) {
            notePush(tick, body, Note::IsClear, at, solid, {});
            continue;
        }
        const bool oneWay = tick.meeting(body, solid) != Meeting::Block;
        const Separation out = oneWay ? Separation{-exitDistance(shape, upward, solid.shape), upward}
                                      : approach(shape, solid.shape, 0).apart;
        block(tick, body, at, solid, out.normal);
        notePush(tick, body, oneWay ? Note::Lift : Note::Push, at, solid, out.normal * -out.distance);
        at = pushedOut(own, at, out.normal, -out.distance, solid);
    }
    tick.place(body, at);
}

} // namespace

void moveTowards(const TickContext& tick, int body, Vec2 target) {
    tick.scratch.tracks[body].wanted = target;
    tick.note(body, Note::Want, target - tick.state.bodies[body].at);
    switch (tick.body(body).method) {
    case Method::Swept: slideTowards(tick, body, target); break;
    case Method::Overlap: moveAndPushOut(tick, body, target); break;
    default: moveByAxes(tick, body, target);
    }
}

} // namespace graze::core
