#include "motions/orbit/orbit.h"

#include "geometry/trig.h"
#include "motions/solver_hints.h"
#include "sim/tick_context.h"

namespace graze::core {
namespace {

Fields orbitFields(Motion& motion) {
    auto& orbit = motion.as<Orbit>();
    return {Field{"around", &orbit.around, Quantity::None, required}.captioned(
                "Around", "The id of the circle that it runs round."),
            methodField(orbit.method), speedField(orbit.speed, Quantity::TurnRate), gravityField(orbit.gravity),
            jumpsField(orbit.jumps)};
}

constexpr MotionLink planetLink{
    .key = "around",
    .id = [](Motion& motion) -> std::string& { return motion.as<Orbit>().around; },
    .accepts = [](const Object& target) { return target.shape.kind == ShapeKind::Circle; },
    .verb = "runs round",
    .demand = "be another circle",
    .lack = "there is no other circle to run round. Draw one first.",
};

void jumpAndFall(const TickContext& tick, int body, const Orbit& orbit) {
    BodyState& state = tick.state.bodies[body];
    auto& flight = state.own<OrbitState>();
    if (tick.pressed(Key::Jump) && flight.jumpsUsed < std::ssize(orbit.jumps)) {
        flight.force = orbit.jumps[flight.jumpsUsed++];
        state.grounded = false;
        tick.note(body, SolverStep::Kind::Jump, {}, {}, flight.force);
        tick.raise(EventType::Jump, body);
    }
    if (state.grounded) {
        return;
    }
    flight.height += flight.force;
    flight.force -= orbit.gravity;
    if (flight.height <= touchTolerance) {
        flight.height = 0;
        flight.force = 0;
        flight.jumpsUsed = 0;
        state.grounded = true;
    }
}

void startOrbit(const Level& level, int body, State& all) {
    BodyState& state = all.bodies[body];
    auto& flight = state.own<OrbitState>();
    const Body& own = level.bodies()[body];
    const Shape& planet = level.scene().objects[own.link].shape;
    flight.bearing = bearingOf(state.at - planet.at);
    state.at = planet.at + direction(flight.bearing) * (planet.radius + own.source->shape.radius);
    state.grounded = true;
}

void moveOrbit(const TickContext& tick, int body) {
    const Body& own = tick.body(body);
    const auto& orbit = tick.settingsOf<Orbit>(body);
    BodyState& state = tick.state.bodies[body];
    auto& flight = state.own<OrbitState>();
    jumpAndFall(tick, body, orbit);

    const Shape& planet = tick.level.scene().objects[own.link].shape;
    const int planetBody = tick.level.bodyOf(own.link);
    const Vec2 centre = planetBody >= 0 ? tick.state.bodies[planetBody].at : planet.at;
    const double radii = planet.radius + own.source->shape.radius;
    flight.bearing = wrappedAngle(flight.bearing + orbit.speed);
    state.angle = wrappedAngle(state.angle + orbit.speed * radii / std::max(own.source->shape.radius, touchTolerance));
    const Vec2 target = centre + direction(flight.bearing) * (radii + flight.height);
    state.velocity = target - state.at;
    tick.scratch.tracks[body].wanted = target;
    tick.note(body, SolverStep::Kind::Orbit, {flight.bearing, flight.height}, Thing::object(own.link));
    tick.note(body, SolverStep::Kind::Want, state.velocity);
    tick.place(body, target);
}

Vec2 addOrbitState(const SearchedBody& body, StateDigest& digest) {
    const auto& flight = body.state().own<OrbitState>();
    digest.add(flight.force, digest.resolution.speed.y);
    digest.add(flight.height, digest.resolution.place);
    digest.add(flight.jumpsUsed);
    if (body.facts.watchesAngles) {
        digest.add(body.state().angle, digest.resolution.place);
    }
    return {};
}

constexpr SolverHints orbitHints{
    .settings = "around method speed gravity jumps",
    .keys = bitsOf(Key::Jump),
    .addState = addOrbitState,
    .gravity = [](const Motion& motion) { return motion.as<Orbit>().gravity; },
};

} // namespace

double bearingOf(Vec2 offset) {
    const double angle = angleOf(offset);
    return std::abs(angle - std::round(angle)) < 1e-9 ? wrappedAngle(std::round(angle)) : angle;
}

constinit const MotionType orbitMotion{
    .summary = "A player that is a circle and runs on another.",
    .defaults = defaultsOf<Orbit>,
    .fields = orbitFields,
    .shape = ShapeKind::Circle,
    .link = &planetLink,
    .keys = [](const Motion&) { return bitsOf(Key::Jump); },
    .onRails = true,
    .start = startOrbit,
    .move = moveOrbit,
    .hints = &orbitHints,
};

} // namespace graze::core
