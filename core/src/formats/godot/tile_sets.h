#pragma once

#include "formats/godot/cells.h"
#include "formats/godot/physics.h"

namespace graze::core::godot {

/// A tile set, as one node uses it.
struct TileSetUse {
    Project& project;
    const SceneNode& node;
    const Section& tileSet;
    const Physics& physics;
    Vec2 cellSize; ///< px
};

// Each gives a tile of the cell's size, with its flips worked in. Nothing if the tile set has no such tile.
[[nodiscard]] std::optional<SourceTile> tileOfGodot3(const TileSetUse& use, const TileId& id);
[[nodiscard]] std::optional<SourceTile> tileOfGodot4(const TileSetUse& use, const TileId& id);

/// About 0, 0: first the swap of x and y, and then the mirrors.
[[nodiscard]] constexpr Affine flipped(unsigned flips) {
    const Vec2 sign{(flips & TileUse::horizontal) != 0 ? -1.0 : 1.0, (flips & TileUse::vertical) != 0 ? -1.0 : 1.0};
    return (flips & TileUse::diagonal) != 0 ? Affine{{0, sign.y}, {sign.x, 0}, {}}
                                            : Affine{{sign.x, 0}, {0, sign.y}, {}};
}

[[nodiscard]] constexpr Affine movedBy(Vec2 move) {
    return {.origin = move};
}

} // namespace graze::core::godot
