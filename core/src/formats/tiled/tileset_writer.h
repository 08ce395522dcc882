#pragma once

#include "formats/format.h"

namespace graze::core {

/// The tileset of a scene whose source is a picture of tiles, with each tile's shape.
[[nodiscard]] Result<std::string> writeTiledTileset(const WriteRequest& request, const Progress& progress);

} // namespace graze::core
