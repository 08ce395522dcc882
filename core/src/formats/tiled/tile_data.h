#pragma once

#include "formats/import/node.h"

namespace graze::core {

/// How a Tiled layer's cells are written, and where.
struct TileData {
    Node data; ///< The element that holds them, or the JSON list or string.
    std::string encoding;
    std::string compression;
    std::size_t cells = 0; ///< How many there must be.
};

/// Hands the gids to `visit` in order, some at a time. Compressed data is never held whole, and is refused as soon as
/// it passes its stated size.
void forGids(const TileData& source, const std::function<void(std::span<const std::uint32_t>)>& visit);

} // namespace graze::core
