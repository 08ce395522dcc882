#pragma once

#include "io/import_options.h"
#include "io/scene_file.h"

namespace graze::core {

/// Opens a scene, a Tiled map, an LDtk project or a CSV grid. A scene that has a `source` is imported anew, with
/// `options` on top of its own. `saveScene` keeps the link, wherever it writes.
[[nodiscard]] Result<LoadedScene> loadLevel(const std::filesystem::path& path, const ImportOptions& options);

} // namespace graze::core
