#include "canvas/layers/tile_painter.h"

#include "canvas/layers/tile_shapes.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr double smallestSprite = 4; // screen px; below it a cell is only a colour
constexpr double smallestShape = 16; // screen px
constexpr double mostShapes = 600'000;

bool overhangs(const TileType& type) {
    return std::ranges::any_of(type.polygons, [](const Polygon& polygon) {
        return !Box{{0, 0}, {1, 1}}.contains(Box::around(polygon));
    });
}

} // namespace

void TilePainter::follow(const TileSet& tiles) {
    if (m_theme != &Theme::current() || !std::ranges::equal(m_types, tiles.tiles(), {}, {}, &TileSet::Tile::type)) {
        *this = {};
        m_theme = &Theme::current();
        std::ranges::transform(tiles.tiles(), std::back_inserter(m_types), &TileSet::Tile::type);
    }
}

void TilePainter::paint(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles) {
    follow(tiles);
    const Vec2 cell = layer.cellSize * camera.zoom;
    const CellRange range = tiles.cellsNear(layer, camera.visible(2));
    const double cells = (1.0 + range.last.column - range.first.column) * (1.0 + range.last.row - range.first.row);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false); // Smoothed edges would show the seams.
    if (std::min(cell.x, cell.y) < smallestSprite || cells > mostShapes) {
        m_overview.paint(painter, camera, layer, tiles);
    } else if (std::max(cell.x, cell.y) < smallestShape && std::ranges::none_of(m_types, overhangs)) {
        m_sprites.paint(painter, camera, layer, tiles);
    } else {
        paintTileShapes(painter, camera, layer, tiles, range);
    }
    painter.restore();
}

} // namespace graze::ui
