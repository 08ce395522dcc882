#include "document/tile_edits.h"

namespace graze::ui {

namespace {

std::int64_t countOf(const CellRange& range) {
    return (std::int64_t{range.last.column} - range.first.column + 1) *
           (std::int64_t{range.last.row} - range.first.row + 1);
}

} // namespace

void paintLine(TileGrid& cells, Cell from, Cell to, Glyph glyph, bool thin) {
    constexpr std::int64_t longest = 4'000'000; // cells; a thin line costs far more for each than a block
    const double across = static_cast<double>(to.column) - from.column;
    const double down = static_cast<double>(to.row) - from.row;
    const double steps = std::max({1.0, std::abs(across), std::abs(down)});
    Cell last = from;
    for (std::int64_t step = 0; static_cast<double>(step) <= steps && step < longest; ++step) {
        const double share = static_cast<double>(step) / steps;
        const Cell cell{from.column + static_cast<int>(std::lround(across * share)),
                        from.row + static_cast<int>(std::lround(down * share))};
        cells.set(cell, glyph);
        cells.set(thin ? cell : Cell{cell.column, last.row}, glyph);
        last = cell;
    }
}

bool paintRectangle(TileGrid& cells, Cell from, Cell to, Glyph glyph) {
    const CellRange range = CellRange{}.including(from).including(to);
    if (countOf(range) > largestStroke) {
        return false;
    }
    cells.fill(range, glyph);
    return true;
}

std::optional<TileGrid> floodFilled(TileGrid cells, Cell start, Glyph glyph, const CellRange& limit,
                                    const Progress& progress) {
    const Glyph old = cells.at(start);
    const auto isOpen = [&](Cell cell) { return old != glyph && limit.contains(cell) && cells.at(cell) == old; };
    const std::int64_t most =
        std::min(largestStroke, old == emptyGlyph ? countOf(limit) : static_cast<std::int64_t>(cells.filled()));
    std::int64_t count = 0;
    for (std::vector<Cell> seeds{start}; !seeds.empty();) {
        Cell first = seeds.back();
        seeds.pop_back();
        if (!isOpen(first)) {
            continue;
        }
        while (isOpen({first.column - 1, first.row})) {
            --first.column;
        }
        Cell at = first;
        for (std::array<bool, 2> inRun{}; isOpen(at) && ++count <= largestStroke; ++at.column) {
            for (const int side : {0, 1}) {
                const Cell neighbour{at.column, at.row + 2 * side - 1};
                const bool open = isOpen(neighbour);
                if (open && !inRun[side]) {
                    seeds.push_back(neighbour);
                }
                inRun[side] = open;
            }
        }
        if (count > largestStroke || !progress.reach(shareOf(count, most))) {
            return std::nullopt;
        }
        cells.fill({first, {at.column - 1, at.row}}, glyph);
    }
    return cells;
}

} // namespace graze::ui
