#include "motions/walk/walk.h"

#include "motions/solver_hints.h"
#include "sim/conveyors.h"
#include "sim/methods.h"
#include "sim/steering.h"

#include <numbers>

namespace graze::core {
namespace {

Fields walkFields(Motion& motion) {
    auto& walk = motion.as<Walk>();
    return {methodField(walk.method), speedField(walk.speed), accelField(walk.accel),
            Field{"normalize", &walk.normalize}.captioned("Even diagonals", "Diagonals are no faster than straights.")};
}

void moveWalk(const TickContext& tick, int body) {
    const auto& walk = tick.settingsOf<Walk>(body);
    BodyState& state = tick.state.bodies[body];
    driftAtCentre(tick, body);
    const Footing footing = footingAtCentre(tick, body);
    const Vec2 way{tick.heldWay(Key::Left, Key::Right), tick.heldWay(Key::Up, Key::Down)};
    const double share = walk.normalize && !isAxisAligned(way) ? std::numbers::sqrt2 / 2 : 1;
    const Vec2 wanted = way * (share * walk.speed * footing.speedFactor);
    state.velocity = {approachSpeed(state.velocity.x, wanted.x, footing.friction, walk.accel),
                      approachSpeed(state.velocity.y, wanted.y, footing.friction, walk.accel)};
    tick.note(body, SolverStep::Kind::Steer, state.velocity);
    moveTowards(tick, body, state.at + state.velocity);
}

/// Without inertia the next tick's speed comes from the keys alone.
Vec2 addWalkState(const SearchedBody& body, StateDigest& /*digest*/) {
    return body.settings<Walk>().accel || body.isNearIce() ? body.state().velocity : Vec2{};
}

constexpr SolverHints walkHints{
    .settings = "method speed accel normalize",
    .keys = arrowKeys,
    .pressesIgnored = arrowKeys,
    .oppositesCancel = true,
    .addState = addWalkState,
    .topSpeed =
        [](const Level&, const Motion& motion, double factor) {
            return Vec2{1, 1} * std::abs(motion.as<Walk>().speed * factor);
        },
    .turningRoom = [](const Motion& motion, double speed,
                      const LevelFacts&) { return 2 * stoppingDistance(speed, motion.as<Walk>().accel); },
};

} // namespace

constinit const MotionType walkMotion{
    .summary = "A player that is seen from above.",
    .defaults = defaultsOf<Walk>,
    .fields = walkFields,
    .keys = [](const Motion&) { return arrowKeys; },
    .move = moveWalk,
    .hints = &walkHints,
};

} // namespace graze::core
