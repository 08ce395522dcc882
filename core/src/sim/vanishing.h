#pragma once

#include "sim/tick_context.h"

// How things leave the scene and come back.

namespace graze::core {

/// It is gone from the next tick, until a restart.
void takeAway(const TickContext& tick, const Thing& thing);

/// Says whether that is news. `ticks` are as `Surface::crumble`.
bool startCrumbling(const TickContext& tick, const Thing& thing, Vec2 ticks);

/// At the start of a tick: what is due goes, and what has waited long enough and has room comes back.
void advanceVanishing(const TickContext& tick);

/// In place of that, for a restart.
void bringAllBack(const TickContext& tick);

} // namespace graze::core
