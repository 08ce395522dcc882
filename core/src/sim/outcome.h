#pragma once

#include "sim/tick_context.h"

// What follows from a tick's contacts.

namespace graze::core {

/// Keeps the earliest of the contacts that share a key, marks the new ones, and puts them in a frame's order.
void settleContacts(const TickContext& tick);

/// Damage and deaths, and then what the contacts set off.
void applyEffects(const TickContext& tick);

} // namespace graze::core
