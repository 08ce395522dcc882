#pragma once

#include "io/import_options.h"
#include "io/scene_file.h"
#include "model/progress.h"

namespace graze::core {

/// Opens a scene, a Tiled map, an LDtk project or a CSV grid. A scene that has a `source` is imported anew, with
/// `options` on top of its own. `saveScene` keeps the link, wherever it writes.
[[nodiscard]] Result<LoadedScene> loadLevel(const std::filesystem::path& path, const ImportOptions& options,
                                            const Progress& progress = {});

/// Whether `loadLevel` takes the file for a scene, and not for another program's level.
[[nodiscard]] bool isSceneFile(const std::filesystem::path& path);

} // namespace graze::core
