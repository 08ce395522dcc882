#pragma once

#include "formats/format.h"

namespace graze::core {

// Each writes a map, and beside it the image of its tileset, as NAME.tiles.png.

[[nodiscard]] Result<std::string> writeTiledXml(const WriteRequest& request, const Progress& progress);
[[nodiscard]] Result<std::string> writeTiledJson(const WriteRequest& request, const Progress& progress);

} // namespace graze::core
