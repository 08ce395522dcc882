#pragma once

#include "model/progress.h"
#include "model/scene.h"

#include <filesystem>

namespace graze::core {

/// Writes a .tmx or .tmj map, and beside it the image of its tileset.
[[nodiscard]] Result<void> exportTiled(const Scene& scene, const std::filesystem::path& path,
                                       const Progress& progress = {});

/// Where `exportTiled` puts that image.
[[nodiscard]] std::filesystem::path tilesetImageFor(const std::filesystem::path& map);

/// Writes one layer: the first, if `layer` is empty. Returns what the numbers stand for, and what is left out.
[[nodiscard]] Result<std::string> exportCsv(const Scene& scene, const std::string& layer,
                                            const std::filesystem::path& path, const Progress& progress = {});

} // namespace graze::core
