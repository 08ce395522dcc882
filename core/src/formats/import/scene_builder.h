#pragma once

#include "formats/import/importer.h"

namespace graze::core {

/// What the user has said of the player.
struct PlayerWish {
    std::optional<Vec2> size;
    std::optional<MotionKind> motion;
};

/// Makes the scene of `report.map`, and fills in what it chose for the player. Throws a `ReadError`.
[[nodiscard]] Scene buildScene(ImportReport& report, const Picker& picker, const PlayerWish& wish,
                               const Progress& progress);

} // namespace graze::core
