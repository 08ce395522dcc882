#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// The first place from `start` along the axis `way` where a body is free, if there is one within `reach` px.
[[nodiscard]] std::optional<Vec2> firstFreePlace(const TickContext& tick, int index, Vec2 start, Vec2 way,
                                                 double reach);

/// Takes a swept body that begins the tick inside solids out of them, by the shortest of the four straight ways that
/// leads through no other. False if it is stuck, and so must not move.
[[nodiscard]] bool leaveSolids(const TickContext& tick, int body);

} // namespace graze::core
