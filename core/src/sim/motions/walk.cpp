#include "model/limits.h"
#include "sim/methods.h"
#include "sim/motions/motions.h"

#include <numbers>

namespace graze::core {

Footing footingAtCentre(const TickContext& tick, int body) {
    const Vec2 centre = tick.body(body).boundsAt(tick.scratch.tracks[body].start).centre();
    // A thing that leaves the speed alone has no say, or a goal inside a boost would cancel it.
    double speedFactor = infinity;
    double friction = 1;
    tick.forNear(body, Box::at(centre).grown(touchTolerance), [&](const Obstacle& obstacle, Meeting) {
        const Surface& surface = *obstacle.surface;
        if ((surface.speedFactor != 1 || surface.friction != 1) && contains(obstacle.shape, centre)) {
            speedFactor = surface.speedFactor != 1 ? std::min(speedFactor, surface.speedFactor) : speedFactor;
            friction = std::min(friction, surface.friction);
        }
    });
    return {speedFactor == infinity ? 1 : speedFactor, friction};
}

double approachSpeed(double speed, double wanted, double friction, std::optional<double> accel) {
    wanted = std::clamp(wanted, -limits::speed, limits::speed);
    const double gap = wanted - speed;
    const double change = std::clamp(friction * gap, -accel.value_or(infinity), accel.value_or(infinity));
    // Arriving exactly keeps rounding out of the speed, and lets a body on ice come to rest.
    return std::abs(gap - change) < 1e-9 ? wanted : speed + change;
}

void moveWalk(const TickContext& tick, int body) {
    const auto& walk = std::get<Walk>(tick.body(body).source->motion);
    BodyState& state = tick.state.bodies[body];
    const Footing footing = footingAtCentre(tick, body);
    const Vec2 way{tick.heldWay(Key::Left, Key::Right), tick.heldWay(Key::Up, Key::Down)};
    const double share = walk.normalize && !isAxisAligned(way) ? std::numbers::sqrt2 / 2 : 1;
    const Vec2 wanted = way * (share * walk.speed * footing.speedFactor);
    state.velocity = {approachSpeed(state.velocity.x, wanted.x, footing.friction, walk.accel),
                      approachSpeed(state.velocity.y, wanted.y, footing.friction, walk.accel)};
    tick.note(body, SolverStep::Kind::Steer, state.velocity);
    moveTowards(tick, body, state.at + state.velocity);
}

} // namespace graze::core
