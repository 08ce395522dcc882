#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Lets the solid `path` objects, which have all moved already and by at most `farthest` px, carry, push or crush one
/// body. It goes through their moves in small steps, all together, so their order in the scene does not matter.
void carryAndPush(const TickContext& tick, int body, double farthest);

} // namespace graze::core
