#pragma once

#include "sim/state.h"

// How much room a jump leaves for its timing, whatever led up to it and whatever follows.

namespace graze::core {

struct JumpWindow {
    Tick earlier = 0;
    Tick later = 0;
};

/// For the press of jump in the tick after `before`: by how many ticks it can be moved, up to `most`, while the player
/// still gets to the floor that `inputs` take it to. The player may run up at full speed, hold the jump for longer, and
/// steer for the landing. None if the press is no jump from a floor, or the flight ends on none. `onFloor`
/// is the last state up to `before` in which the player stood.
[[nodiscard]] std::optional<JumpWindow> windowOfJump(const Level& level, int player, const State& onFloor,
                                                     const State& before, const InputTrack& inputs, Tick most);

} // namespace graze::core
