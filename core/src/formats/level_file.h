#pragma once

#include "formats/common/import_options.h"
#include "formats/graze/scene_file.h"
#include "model/progress.h"

namespace graze::core {

/// Opens a level of any format, with all its files from `source`. A scene that is linked to another program's level
/// imports that anew, with `options` on top of its own. `saveScene` keeps the link, wherever it writes.
[[nodiscard]] Result<LoadedScene> loadLevel(const std::filesystem::path& path, ImportOptions options,
                                            const Progress& progress = {}, const ByteSource& source = diskFiles());

/// The same, without taking the player from another scene.
[[nodiscard]] Result<LoadedScene> loadWithOwnPlayer(const std::filesystem::path& path, const ImportOptions& options,
                                                    const Progress& progress = {},
                                                    const ByteSource& source = diskFiles());

/// Whether `loadLevel` takes the file for a scene, and not for another program's level.
[[nodiscard]] bool isSceneFile(const std::filesystem::path& path, const ByteSource& source = diskFiles());

} // namespace graze::core
