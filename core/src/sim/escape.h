#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Takes a swept body that begins the tick inside solids out of them, by the shortest of the four straight ways.
/// False if it is stuck, and so must not move.
[[nodiscard]] bool leaveSolids(const TickContext& tick, int body);

} // namespace graze::core
