#include "sim/steering.h"

#include "model/limits.h"

namespace graze::core {

Footing footingAtCentre(const TickContext& tick, int body) {
    const Vec2 centre = tick.body(body).boundsAt(tick.scratch.tracks[body].start).centre();
    // The least factor wins, but a factor of 1 is left out: else a goal that lies in a boost would cancel the boost.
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

} // namespace graze::core
