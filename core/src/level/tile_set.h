#pragma once

#include "geometry/hull.h"
#include "model/scene.h"

#include <unordered_map>

namespace graze::core {

/// Every tile type of a scene, made ready for cells of one size.
class TileSet {
public:
    struct Tile {
        TileType type;
        std::vector<Outline> outlines;
        Hull hull;
        int name = 0; ///< The same number for types of the same name.
    };

    TileSet(std::span<const TileType> custom, Vec2 cellSize);

    [[nodiscard]] Vec2 cellSize() const { return m_cellSize; }
    [[nodiscard]] std::span<const Tile> tiles() const { return m_tiles; }

    /// The glyph is one of the scene's.
    [[nodiscard]] std::size_t indexOf(Glyph glyph) const {
        return glyph < m_ascii.size() ? m_ascii[glyph] : m_others.at(glyph);
    }
    [[nodiscard]] const Tile& operator[](Glyph glyph) const { return m_tiles[indexOf(glyph)]; }

    /// The cells of `layer` whose shapes could meet `region`: a type's polygons may overhang its cell.
    [[nodiscard]] CellRange cellsNear(const Layer& layer, const Box& region) const {
        return layer.cellsIn(
            Box{region.min - (m_reach.max - m_cellSize), region.max - m_reach.min}.grown(touchTolerance));
    }

private:
    Vec2 m_cellSize;
    Box m_reach; ///< Round the cell and every type's shape.
    std::vector<Tile> m_tiles;
    std::array<std::uint32_t, 128> m_ascii{};
    std::unordered_map<Glyph, std::uint32_t> m_others;
};

} // namespace graze::core
