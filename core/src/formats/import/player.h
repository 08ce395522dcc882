#pragma once

#include "formats/import/scene_builder.h"

namespace graze::core {

/// What the user has said of the player.
struct PlayerWish {
    std::optional<Vec2> size;
    std::optional<MotionKind> motion;
};

/// Makes the spawn a player, gives the world the edges that suit it, and fills in what was chosen. Unless the wish
/// names one, its motion is `report.motion`.
void makePlayer(Scene& scene, std::optional<Spawn> spawn, const PlayerWish& wish, ImportReport& report);

/// A player of the size and motion that `report` chose, standing on `feet`.
[[nodiscard]] Object playerFor(const ImportReport& report, Vec2 feet);

} // namespace graze::core
