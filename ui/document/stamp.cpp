#include "document/stamp.h"

namespace graze::ui {
namespace {

/// The corners of all polygons, in an order that does not depend on how they were written.
std::vector<std::pair<long, long>> cornersOf(const TileType& type, std::optional<Flip> flip) {
    constexpr double grain = 1e6; // a cell's parts that are told apart
    std::vector<std::pair<long, long>> corners;
    for (const Outline& outline : type.outlines({1, 1})) {
        for (const Vec2 point : outline.points) {
            corners.emplace_back(std::lround((flip == Flip::Horizontal ? 1 - point.x : point.x) * grain),
                                 std::lround((flip == Flip::Vertical ? 1 - point.y : point.y) * grain));
        }
    }
    std::ranges::sort(corners);
    return corners;
}

} // namespace

Glyph mirroredGlyph(const Scene& scene, Glyph glyph, Flip flip) {
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    const TileType& own = *std::ranges::find(types, glyph, &TileType::glyph);
    const auto wanted = cornersOf(own, flip);
    const auto twin = std::ranges::find_if(types, [&](const TileType& other) {
        return other.surface == own.surface && cornersOf(other, std::nullopt) == wanted;
    });
    return twin == types.end() || wanted == cornersOf(own, std::nullopt) ? glyph : twin->glyph;
}

void eraseCells(TileGrid& grid, const CellRange& range) {
    TileGrid(grid).forCells(range, [&](Cell cell, Glyph) { grid.set(cell, emptyGlyph); });
}

Stamp Stamp::takenFrom(const TileGrid& grid, const CellRange& range) {
    const Cell first = range.first;
    Stamp stamp{{}, {range.last.column - first.column + 1, range.last.row - first.row + 1}};
    grid.forCells(range, [&](Cell cell, Glyph glyph) {
        stamp.cells.set({cell.column - first.column, cell.row - first.row}, glyph);
    });
    return stamp;
}

void Stamp::printOn(TileGrid& grid, Cell topLeft) const {
    cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
        grid.set({topLeft.column + cell.column, topLeft.row + cell.row}, glyph);
    });
}

Stamp Stamp::flipped(const Scene& scene, Flip flip) const {
    Stamp result{{}, size};
    std::map<Glyph, Glyph> mirrors;
    cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
        if (!mirrors.contains(glyph)) {
            mirrors[glyph] = mirroredGlyph(scene, glyph, flip);
        }
        const Cell mirror = flip == Flip::Horizontal ? Cell{size.column - 1 - cell.column, cell.row}
                                                     : Cell{cell.column, size.row - 1 - cell.row};
        result.cells.set(mirror, mirrors[glyph]);
    });
    return result;
}

} // namespace graze::ui
