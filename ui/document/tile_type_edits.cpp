#include "document/tile_type_edits.h"

#include <set>

namespace graze::ui {

std::optional<TileType> tileTypeOf(const Scene& scene, Glyph glyph) {
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    const auto found = std::ranges::find(types, glyph, &TileType::glyph);
    return found != types.end() ? std::optional(*found) : std::nullopt;
}

bool isOwnTileType(const Scene& scene, Glyph glyph) {
    return std::ranges::count(*scene.tileTypes, glyph, &TileType::glyph) > 0;
}

void putTileType(Scene& scene, TileType type) {
    if (tileTypeOf(scene, type.glyph) == type) {
        return;
    }
    std::vector<TileType>& types = scene.tileTypes.edit();
    if (const auto old = std::ranges::find(types, type.glyph, &TileType::glyph); old != types.end()) {
        *old = std::move(type);
    } else {
        types.push_back(std::move(type));
    }
}

Glyph addTileType(Scene& scene, TileType type) {
    std::set<Glyph> taken{emptyGlyph};
    for (const TileType& other : allTileTypes(*scene.tileTypes)) {
        taken.insert(other.glyph);
    }
    // Letters first, since people read the rows; then the CJK block, which has thousands that all print.
    constexpr std::u32string_view letters = U"abcdefghijklmnopqrstuwyzABCDEGKMNOPQRSTUVWXYZ";
    for (std::size_t i = 0; taken.contains(type.glyph); ++i) {
        type.glyph = i < letters.size() ? letters[i] : static_cast<Glyph>(0x4E00 + i);
    }
    return scene.tileTypes.edit().emplace_back(std::move(type)).glyph;
}

void removeTileType(Scene& scene, Glyph glyph) {
    std::erase_if(scene.tileTypes.edit(), [glyph](const TileType& type) { return type.glyph == glyph; });
    if (tileTypeOf(scene, glyph)) {
        return;
    }
    for (Layer& layer : scene.layers) {
        TileGrid(layer.cells).forCells(CellRange::all(), [&](Cell cell, Glyph own) {
            layer.cells.set(cell, own == glyph ? emptyGlyph : own);
        });
    }
}

} // namespace graze::ui
