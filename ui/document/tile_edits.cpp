#include "document/tile_edits.h"

#include "document/stamp.h"

namespace graze::ui {

void paintLine(TileGrid& cells, Cell from, Cell to, Glyph glyph, bool thin) {
    const double across = static_cast<double>(to.column) - from.column;
    const double down = static_cast<double>(to.row) - from.row;
    const double steps = std::max({1.0, std::abs(across), std::abs(down)});
    Cell last = from;
    for (std::int64_t step = 0; static_cast<double>(step) <= steps && step < largestStroke; ++step) {
        const double share = static_cast<double>(step) / steps;
        const Cell cell{from.column + static_cast<int>(std::lround(across * share)),
                        from.row + static_cast<int>(std::lround(down * share))};
        cells.set(cell, glyph);
        cells.set(thin ? cell : Cell{cell.column, last.row}, glyph);
        last = cell;
    }
}

bool paintRectangle(TileGrid& cells, Cell from, Cell to, Glyph glyph) {
    const auto [first, last] = CellRange{}.including(from).including(to);
    if ((std::int64_t{last.column} - first.column + 1) * (std::int64_t{last.row} - first.row + 1) > largestStroke) {
        return false;
    }
    if (glyph == emptyGlyph) {
        eraseCells(cells, {first, last});
        return true;
    }
    const std::u32string glyphs(last.column - first.column + 1, glyph);
    for (int row = first.row; row <= last.row; ++row) {
        cells.overlayRow({first.column, row}, glyphs);
    }
    return true;
}

bool floodFill(TileGrid& cells, Cell start, Glyph glyph, const CellRange& limit) {
    const Glyph old = cells.at(start);
    TileGrid filled = cells;
    const auto isOpen = [&](Cell cell) { return old != glyph && limit.contains(cell) && filled.at(cell) == old; };
    std::int64_t count = 0;
    for (std::vector<Cell> seeds{start}; !seeds.empty();) {
        Cell at = seeds.back();
        seeds.pop_back();
        while (isOpen(at) && isOpen({at.column - 1, at.row})) {
            --at.column;
        }
        for (std::array<bool, 2> inRun{}; isOpen(at); ++at.column) {
            if (++count > largestStroke) {
                return false;
            }
            filled.set(at, glyph);
            for (const int side : {0, 1}) {
                const Cell neighbour{at.column, at.row + 2 * side - 1};
                const bool open = isOpen(neighbour);
                if (open && !inRun[side]) {
                    seeds.push_back(neighbour);
                }
                inRun[side] = open;
            }
        }
    }
    cells = filled;
    return true;
}

} // namespace graze::ui
