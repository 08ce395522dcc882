#pragma once

#include "sim/tick_context.h"

// The ways to move a player. Each takes it from where it is towards `target`, makes the block contacts, and takes from
// its velocity what pointed into a surface.

namespace graze::core {

/// By the body's own method.
void moveTowards(const TickContext& tick, int body, Vec2 target);

/// The `swept` method.
void slideTowards(const TickContext& tick, int body, Vec2 target);

/// Slides a platformer along what stands still by the move of its platform. It keeps its own velocity.
void carryBy(const TickContext& tick, int body, Vec2 move);

/// The same for a conveyor's move, which other bodies block too.
void conveyBy(const TickContext& tick, int body, Vec2 move);

} // namespace graze::core
