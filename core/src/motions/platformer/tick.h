#pragma once

#include "sim/tick_context.h"

namespace graze::core {

void movePlatformer(const TickContext& tick, int body);

/// Finds whether a platformer that has been put somewhere stands on a floor.
void settlePlatformer(const TickContext& tick, int body);

void launchPlatformer(const TickContext& tick, int body, Launch launch);

} // namespace graze::core
