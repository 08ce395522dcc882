#include "canvas/layers/tile_look.h"

namespace graze::ui {

TileLook::TileLook(const TileSet::Tile& tile, Vec2 cell) : look(lookOf(tile.type)) {
    const bool wall = tile.type.surface.solid && !tile.type.surface.oneWay;
    outlined = wall || !tile.type.polygons.empty();
    for (const Outline& outline : tile.outlines) {
        for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
            const int side = sideUnder(outline.points[i], outline.edgeEnd(i), cell);
            const double size = length(outline.edgeEnd(i) - outline.points[i]);
            if (wall && side >= 0 && size == (side < 2 ? cell.y : cell.x)) {
                covers[side] = true;
            }
        }
    }
}

int sideUnder(Vec2 from, Vec2 to, Vec2 cell) {
    if (from.x == to.x && (from.x == 0 || from.x == cell.x)) {
        return from.x == 0 ? 0 : 1;
    }
    if (from.y == to.y && (from.y == 0 || from.y == cell.y)) {
        return from.y == 0 ? 2 : 3;
    }
    return -1;
}

} // namespace graze::ui
