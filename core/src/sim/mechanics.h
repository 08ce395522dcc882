#pragma once

#include "sim/tick_context.h"

// What players set off by their contacts, besides harm.

namespace graze::core {

/// Whether a player that has met `thing` in this tick came down on it, so that it does no harm.
[[nodiscard]] bool stomps(const TickContext& tick, int body, const Thing& thing);

/// Pickups, goals, switches, locks, stomps, springs, checkpoints, crumbling and portals. Deaths are known by now.
void setOffMechanics(const TickContext& tick);

} // namespace graze::core
