#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// px within which a wall can be jumped off.
inline constexpr double wallJumpReach = 1;

struct Wall {
    Thing thing;
    double distance = 0; ///< px
    double way = 0;      ///< -1 if it is to the left, 1 to the right, and 0 for two that tie.
};

/// The wall on that side of a body, if it is within `reach` px.
[[nodiscard]] std::optional<Wall> wallBeside(const TickContext& tick, int body, double way, double reach);

/// The nearer of those that it can jump off. On a tie it is the one that the keys hold towards.
[[nodiscard]] std::optional<Wall> wallToJumpOff(const TickContext& tick, int body);

} // namespace graze::core
