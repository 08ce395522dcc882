#pragma once

#include "model/error.h"
#include "model/tile_type.h"

namespace graze::core {

/// A PNG of `types` in rows of `columns`, each its shape in a flat colour on a clear cell of `width` by `height` px.
[[nodiscard]] Result<std::string> tilesetImage(std::span<const TileType> types, std::size_t columns, std::size_t width,
                                               std::size_t height);

} // namespace graze::core
