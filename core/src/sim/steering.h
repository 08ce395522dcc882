#pragma once

#include "sim/tick_context.h"

// How a body that runs comes to its speed.

namespace graze::core {

/// What the things round a body's centre do to it.
struct Footing {
    double speedFactor = 1;
    double friction = 1;
};
[[nodiscard]] Footing footingAtCentre(const TickContext& tick, int body);

/// One axis of a velocity, one tick nearer to `wanted`.
[[nodiscard]] double approachSpeed(double speed, double wanted, double friction, std::optional<double> accel);

} // namespace graze::core
