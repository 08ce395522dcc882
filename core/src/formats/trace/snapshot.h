#pragma once

#include "model/frame.h"

namespace graze::core {

struct Snapshot {
    Scene scene;
    std::string remark; ///< What the user should know of it; may be empty.
};

/// The level as it is in a frame of a trace, as a scene that stands alone. Of the game's own bodies, the leading one
/// becomes the player, those that block or hurt stand still, and the rest are left out.
[[nodiscard]] Result<Snapshot> snapshotOf(const Frame& frame);

} // namespace graze::core
