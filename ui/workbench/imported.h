#pragma once

#include "canvas/layers/art.h"
#include "formats/import/importer.h"

namespace graze::ui {

/// A level with all that the window shows of its source.
struct Imported {
    LoadedScene loaded;
    std::shared_ptr<Art> art;                        ///< Null if nothing was imported.
    std::vector<Choice> choices;                     ///< Only for the import dialog.
    std::vector<std::optional<Role>> tileRoles = {}; ///< Likewise, by tile.
    std::optional<Object> sharedPlayer = {};         ///< That of the scene which the player is taken from.
};

/// Loads the art of what was imported, on the calling thread.
[[nodiscard]] Imported withArt(LoadedScene loaded);

} // namespace graze::ui
