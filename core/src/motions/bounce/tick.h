#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// One tick of all bouncers at once.
void bounceAll(const TickContext& tick);

} // namespace graze::core
