#include "document/tile_edits.h"

namespace graze::ui {

void paintLine(TileGrid& cells, Cell from, Cell to, Glyph glyph) {
    const std::int64_t across = std::abs(std::int64_t{to.column} - from.column);
    const std::int64_t down = std::abs(std::int64_t{to.row} - from.row);
    Cell at = from;
    cells.set(at, glyph);
    // One side at a time, so that not even a corner leaves a gap.
    for (std::int64_t x = 0, y = 0; (x < across || y < down) && x + y < largestStroke;) {
        if ((2 * x + 1) * down < (2 * y + 1) * across) {
            at.column += to.column > from.column ? 1 : -1;
            ++x;
        } else {
            at.row += to.row > from.row ? 1 : -1;
            ++y;
        }
        cells.set(at, glyph);
    }
}

bool paintRectangle(TileGrid& cells, Cell from, Cell to, Glyph glyph) {
    const auto [first, last] = CellRange{}.including(from).including(to);
    if ((std::int64_t{last.column} - first.column + 1) * (std::int64_t{last.row} - first.row + 1) > largestStroke) {
        return false;
    }
    if (glyph == emptyGlyph) {
        TileGrid(cells).forCells({first, last}, [&](Cell cell, Glyph) { cells.set(cell, emptyGlyph); });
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
