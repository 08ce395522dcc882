#pragma once

#include "sim/tick_context.h"

namespace graze::core {

void movePlatformer(const TickContext& tick, int body);

/// Finds whether a platformer that is at its start stands on a floor.
void settlePlatformer(const TickContext& tick, int body);

} // namespace graze::core
