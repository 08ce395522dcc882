#pragma once

#include "level/level.h"
#include "model/progress.h"

namespace graze::core {

/// How far one press of jump can be moved. For a jump from floor to floor that is its `JumpWindow`; for any other, how
/// far it can be moved, with its release and nothing else, while its take still passes.
struct JumpSlack {
    Tick tick = 0; ///< Of the press.
    Box player;    ///< Where the first player is just before it.
    Tick earlier = 0;
    Tick later = 0;
};

inline constexpr Tick mostJumpSlack = 30; // ticks that are tried each way

/// One for each press. Fails for a take that does not pass as it is, or asks for nothing. If stopped, it returns those
/// that are done.
[[nodiscard]] Result<std::vector<JumpSlack>> measureJumpSlack(const std::shared_ptr<const Level>& level,
                                                              const Take& take, const Progress& progress = {});

} // namespace graze::core
