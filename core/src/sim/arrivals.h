#pragma once

#include "sim/tick_context.h"

// Players that are put at a checkpoint or at the end of a portal, which takes their whole tick.

namespace graze::core {

/// Where a body is with the middle of its feet on the middle of the bottom of `box`.
[[nodiscard]] Vec2 placeOnBottom(const Body& body, const Box& box);

/// Those of a player.
[[nodiscard]] Destinations& destinationsOf(const TickContext& tick, int body);

/// At the start of a tick: those that have entered a portal do nothing else in it.
void restPortedPlayers(const TickContext& tick);

/// Once the path objects have moved, since a destination may be one.
void placeArrivals(const TickContext& tick);

/// Once the tick's contacts are settled: keeps what a player came out of a portal in from being new in the next tick.
void rememberArrivals(const TickContext& tick);

} // namespace graze::core
