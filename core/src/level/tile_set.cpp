#include "level/tile_set.h"

namespace graze::core {

TileSet::TileSet(std::span<const TileType> custom, Vec2 cellSize) : m_cellSize(cellSize), m_reach{{}, cellSize} {
    std::map<std::string, int> names;
    for (TileType& type : allTileTypes(custom)) {
        const auto index = static_cast<std::uint32_t>(m_tiles.size());
        (type.glyph < m_ascii.size() ? m_ascii[type.glyph] : m_others[type.glyph]) = index;
        const int name = names.try_emplace(type.shownName(), static_cast<int>(index)).first->second;
        std::vector<Outline> outlines = type.outlines(cellSize);
        Hull hull(outlines);
        m_reach = m_reach.joined(hull.bounds());
        m_tiles.push_back({std::move(type), std::move(outlines), std::move(hull), name});
    }
}

} // namespace graze::core
