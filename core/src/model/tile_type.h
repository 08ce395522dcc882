#pragma once

#include "model/object.h"
#include "model/tile_grid.h"

namespace graze::core {

struct TileType {
    Glyph glyph = emptyGlyph;
    std::string name;              ///< If empty, the glyph stands for it.
    std::vector<Polygon> polygons; ///< In cell units; none means the whole cell.
    Surface surface;
    std::string color;
    Extras extras;

    [[nodiscard]] std::string shownName() const;

    /// Its shape in px, from the top left of a cell of that size.
    [[nodiscard]] std::vector<Outline> outlines(Vec2 cellSize) const;

    friend bool operator==(const TileType&, const TileType&) = default;
};

/// The built-in types, with those that `custom` replaces replaced, and then the rest of `custom`.
[[nodiscard]] std::vector<TileType> allTileTypes(std::span<const TileType> custom);

} // namespace graze::core
