#pragma once

#include "formats/import/importer.h"
#include "formats/import/mechanics.h"

namespace graze::core {

/// The object that is to be the player.
struct Spawn {
    int object = 0;
    Box box;
    int rank = 0; ///< Of several, the first of the highest rank is taken.
    const SourceObject* source = nullptr;
};

/// A source's cells and objects in their roles. Nothing moves yet, and the player is a marker.
struct StillScene {
    Scene scene;
    std::optional<Spawn> spawn;
    std::vector<Cast> cast; ///< Those that `mayComeToLife`.
};

/// Throws a `ReadError`.
[[nodiscard]] StillScene buildScene(SourceMap& map, const Picker& picker, const Progress& progress);

} // namespace graze::core
