#include "geometry/trig.h"
#include "sim/motions/motions.h"

namespace graze::core {
namespace {

void jumpAndFall(const TickContext& tick, int body, const Orbit& orbit) {
    BodyState& state = tick.state.bodies[body];
    if (tick.pressed(Key::Jump) && state.jumpsUsed < std::ssize(orbit.jumps)) {
        state.force = orbit.jumps[state.jumpsUsed++];
        state.grounded = false;
        tick.note(body, SolverStep::Kind::Jump, {}, {}, state.force);
        tick.raise(EventType::Jump, body);
    }
    if (state.grounded) {
        return;
    }
    state.height += state.force;
    state.force -= orbit.gravity;
    if (state.height <= touchTolerance) {
        state.height = 0;
        state.force = 0;
        state.jumpsUsed = 0;
        state.grounded = true;
    }
}

} // namespace

double bearingOf(Vec2 offset) {
    const double angle = angleOf(offset);
    return std::abs(angle - std::round(angle)) < 1e-9 ? wrappedAngle(std::round(angle)) : angle;
}

void startOrbit(const Level& level, int body, BodyState& state) {
    const Body& own = level.bodies()[body];
    const Shape& planet = level.scene().objects[own.link].shape;
    state.bearing = bearingOf(state.at - planet.at);
    state.at = planet.at + direction(state.bearing) * (planet.radius + own.source->shape.radius);
    state.grounded = true;
}

void moveOrbit(const TickContext& tick, int body) {
    const Body& own = tick.body(body);
    const auto& orbit = std::get<Orbit>(own.source->motion);
    BodyState& state = tick.state.bodies[body];
    jumpAndFall(tick, body, orbit);

    const Shape& planet = tick.level.scene().objects[own.link].shape;
    const int planetBody = tick.level.bodyOf(own.link);
    const Vec2 centre = planetBody >= 0 ? tick.state.bodies[planetBody].at : planet.at;
    const double radii = planet.radius + own.source->shape.radius;
    state.bearing = wrappedAngle(state.bearing + orbit.speed);
    state.angle = wrappedAngle(state.angle + orbit.speed * radii / std::max(own.source->shape.radius, touchTolerance));
    const Vec2 target = centre + direction(state.bearing) * (radii + state.height);
    state.velocity = target - state.at;
    tick.scratch.tracks[body].wanted = target;
    tick.note(body, SolverStep::Kind::Orbit, {state.bearing, state.height}, Thing::object(own.link));
    tick.note(body, SolverStep::Kind::Want, state.velocity);
    tick.place(body, target);
}

} // namespace graze::core
