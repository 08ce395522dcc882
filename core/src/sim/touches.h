#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Makes the touch contacts of a player or bouncer, once everything has moved.
void findTouches(const TickContext& tick, int body);

} // namespace graze::core
