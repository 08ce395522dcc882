#pragma once

#include "sim/tick_context.h"

// One tick of each motion.

namespace graze::core {

void movePointer(const TickContext& tick, int body);
void moveGrid(const TickContext& tick, int body);
void moveWalk(const TickContext& tick, int body);
void movePlatformer(const TickContext& tick, int body);
void moveOrbit(const TickContext& tick, int body);

/// Moves all path objects at once, and with them whatever they carry or push.
void movePaths(const TickContext& tick);

/// Moves all bouncers at once.
void moveBouncers(const TickContext& tick);

/// Finds whether a platformer that is at its start stands on a floor.
void startPlatformer(const TickContext& tick, int body);

/// Puts an orbit body on its circle, at the angle where it was drawn.
void startOrbit(const Level& level, int body, BodyState& state);

/// Gives a recycled spike its bearing. Its runner has been started.
void startRecycle(const Level& level, int body, State& state);

/// Gives a spike with `shuffle` a random place in the quadrant where it was drawn.
void shuffleSpike(const Level& level, int body, State& state);

/// Arms a spike that its runner is near, and moves one that the runner has left behind.
void moveRecycle(const TickContext& tick, int body);

/// An angle of `offset` that is whole wherever only rounding kept it from being so: quadrants begin at whole angles.
[[nodiscard]] double bearingOf(Vec2 offset);

/// What the things round a player's centre do to it.
struct Footing {
    double speedFactor = 1;
    double friction = 1;
};
[[nodiscard]] Footing footingAtCentre(const TickContext& tick, int body);

/// One axis of a velocity, one tick nearer to `wanted`.
[[nodiscard]] double approachSpeed(double speed, double wanted, double friction, std::optional<double> accel);

} // namespace graze::core
