#pragma once

#include "model/cow.h"

#include <algorithm>
#include <array>
#include <compare>
#include <map>
#include <string_view>
#include <vector>

namespace graze::core {

using Glyph = char32_t;
inline constexpr Glyph emptyGlyph = 0;

struct Cell {
    int column = 0;
    int row = 0;

    friend bool operator==(Cell, Cell) = default;

    /// Row by row.
    friend std::strong_ordering operator<=>(Cell a, Cell b) {
        return a.row != b.row ? a.row <=> b.row : a.column <=> b.column;
    }

    /// The square of 2^`bits` cells a side that holds this one.
    [[nodiscard]] Cell coarser(int bits) const { return {column >> bits, row >> bits}; }
};

/// Both corners are inside.
struct CellRange {
    Cell first;
    Cell last{-1, -1};

    static constexpr CellRange all() { return {{-(1 << 30), -(1 << 30)}, {1 << 30, 1 << 30}}; }

    [[nodiscard]] bool empty() const { return first.column > last.column || first.row > last.row; }
    [[nodiscard]] CellRange coarser(int bits) const { return {first.coarser(bits), last.coarser(bits)}; }
    [[nodiscard]] bool contains(Cell cell) const {
        return cell.column >= first.column && cell.column <= last.column && cell.row >= first.row &&
               cell.row <= last.row;
    }
    [[nodiscard]] CellRange clippedTo(const CellRange& other) const {
        return {{std::max(first.column, other.first.column), std::max(first.row, other.first.row)},
                {std::min(last.column, other.last.column), std::min(last.row, other.last.row)}};
    }
    [[nodiscard]] CellRange including(Cell cell) const {
        if (empty()) {
            return {cell, cell};
        }
        return {{std::min(first.column, cell.column), std::min(first.row, cell.row)},
                {std::max(last.column, cell.column), std::max(last.row, cell.row)}};
    }
};

/// An endless grid of glyphs that costs memory only where it is filled. Copies share all that neither has edited.
class TileGrid {
public:
    static constexpr int chunkBits = 4;
    static constexpr int chunkSide = 1 << chunkBits; // cells

    struct Chunk {
        std::array<Glyph, std::size_t{chunkSide} * chunkSide> glyphs{};
        int filled = 0;

        static int slotOf(Cell cell) {
            return (cell.row & (chunkSide - 1)) * chunkSide + (cell.column & (chunkSide - 1));
        }
        [[nodiscard]] Glyph at(Cell cell) const { return glyphs[slotOf(cell)]; }
        friend bool operator==(const Chunk&, const Chunk&) = default;
    };

    [[nodiscard]] Glyph at(Cell cell) const;
    void set(Cell cell, Glyph glyph);

    /// Sets every cell of `range`; the empty glyph erases. Whole chunks cost no more than one cell each.
    void fill(const CellRange& range, Glyph glyph);

    /// The chunks in `range` that differ from `other`'s. What both grids share is not looked at.
    [[nodiscard]] std::vector<CellRange> differences(const TileGrid& other, const CellRange& range) const;

    /// Writes `glyphs` from `first` to the right. Empty ones erase nothing.
    void overlayRow(Cell first, std::u32string_view glyphs);

    [[nodiscard]] std::size_t filled() const { return m_filled; }

    /// The smallest range that holds every filled cell.
    [[nodiscard]] CellRange extent() const;

    /// Calls `visit(part, chunk)` for each chunk that has cells, with the part of `range` that lies in it.
    template <class Visit>
    void forChunks(const CellRange& range, Visit&& visit) const {
        const CellRange chunks = range.coarser(chunkBits);
        forEntries(*m_regions, chunks.coarser(regionBits), [&](Cell, const Region& region) {
            forEntries(region, chunks,
                       [&](Cell place, const Chunk& chunk) { visit(range.clippedTo(cellsOfChunk(place)), chunk); });
        });
    }

    /// Calls `visit(cell, glyph)` for each filled cell in `range`, chunk by chunk.
    template <class Visit>
    void forCells(const CellRange& range, Visit&& visit) const {
        forChunks(range, [&](const CellRange& part, const Chunk& chunk) {
            for (int row = part.first.row; row <= part.last.row; ++row) {
                for (int column = part.first.column; column <= part.last.column; ++column) {
                    if (const Glyph glyph = chunk.at({column, row}); glyph != emptyGlyph) {
                        visit(Cell{column, row}, glyph);
                    }
                }
            }
        });
    }

    friend bool operator==(const TileGrid&, const TileGrid&) = default;

private:
    /// Chunks are grouped in regions, so that an edit copies two short maps and not one long one.
    static constexpr int regionBits = 4;
    using Region = std::map<Cell, Cow<Chunk>>;

    template <class T, class Visit>
    static void forEntries(const std::map<Cell, Cow<T>>& map, const CellRange& range, Visit&& visit) {
        for (auto at = map.lower_bound(range.first); at != map.end() && at->first <= range.last;) {
            const Cell place = at->first;
            if (range.contains(place)) {
                visit(place, *at->second);
                ++at;
            } else {
                at = map.lower_bound({range.first.column, place.row + (place.column < range.first.column ? 0 : 1)});
            }
        }
    }

    static CellRange cellsOfChunk(Cell place) {
        const Cell first{place.column * chunkSide, place.row * chunkSide};
        return {first, {first.column + chunkSide - 1, first.row + chunkSide - 1}};
    }

    Chunk& editChunk(Cell cell);
    void put(Chunk& chunk, Cell cell, Glyph glyph);

    std::size_t m_filled = 0;
    Cow<std::map<Cell, Cow<Region>>> m_regions;
};

} // namespace graze::core
