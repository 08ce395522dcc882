#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Whether the upright line through the middle of `body`, were it `at`, is in something climbable.
[[nodiscard]] bool isOnLadder(const TickContext& tick, int body, Vec2 at);

/// How far up `body` must go for that line to be out of all ladders, if that is at most `reach` px.
[[nodiscard]] std::optional<double> heightToLadderTop(const TickContext& tick, int body, double reach);

/// Whether a ladder that `body` meets at `point` goes on above it.
[[nodiscard]] bool ladderGoesOnAbove(const TickContext& tick, int body, Vec2 point);

} // namespace graze::core
