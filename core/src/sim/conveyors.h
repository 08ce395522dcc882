#pragma once

#include "sim/tick_context.h"

// A conveyor moves a player before the player moves itself, and adds nothing to its velocity.

namespace graze::core {

/// By the floors that it stands on. It keeps to them, so only their sideways speed counts.
void rideFloors(const TickContext& tick, int body);

/// By what its centre is in.
void driftAtCentre(const TickContext& tick, int body);

} // namespace graze::core
