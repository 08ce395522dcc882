#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Cuts the velocity of a platformer whose dash had its last tick in the one before.
void endDash(const TickContext& tick, int body);

/// Begins or goes on with a dash. Says whether that has set this tick's velocity.
[[nodiscard]] bool dash(const TickContext& tick, int body, bool isOnFloor);

} // namespace graze::core
