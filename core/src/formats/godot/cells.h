#pragma once

#include "formats/godot/node_tree.h"

// How Godot 3 and 4 pack the cells of a tile map.

namespace graze::core::godot {

struct TileId {
    int source = 0; ///< In Godot 3, the tile.
    Cell atlas;     ///< In Godot 3, the subtile.
    int alternative = 0;
    unsigned flips = 0; ///< As in `TileUse`.

    friend auto operator<=>(const TileId&, const TileId&) = default;
};

struct PlacedCell {
    Cell at;
    TileId tile;
};

struct CellLayer {
    enum class Packing : std::uint8_t { Bytes, Ints, OldInts, OldestInts };

    std::string name; ///< Empty if it is its node's only one.
    Value data;
    Packing packing = Packing::Bytes;
    bool isEnabled = true;
    double z = 0;

    [[nodiscard]] bool isOld() const { return packing >= Packing::OldInts; }
};

/// Those with data, from the bottom.
[[nodiscard]] std::vector<CellLayer> cellLayersOf(const SceneNode& node);

/// Throws a `ReadError`.
void forCellsOf(const CellLayer& layer, const std::function<void(const PlacedCell&)>& visit);

/// The 3 of "sources/3" or "layer_3/name". -1 if there is none.
[[nodiscard]] int indexAfter(std::string_view key, std::string_view prefix);

} // namespace graze::core::godot
