#include "model/tile_grid.h"

namespace graze::core {

Glyph TileGrid::at(Cell cell) const {
    const auto region = m_regions->find(cell.coarser(chunkBits + regionBits));
    if (region == m_regions->end()) {
        return emptyGlyph;
    }
    const auto chunk = region->second->find(cell.coarser(chunkBits));
    return chunk == region->second->end() ? emptyGlyph : chunk->second->at(cell);
}

TileGrid::Chunk& TileGrid::editChunk(Cell cell) {
    return m_regions.edit()[cell.coarser(chunkBits + regionBits)].edit()[cell.coarser(chunkBits)].edit();
}

void TileGrid::put(Chunk& chunk, Cell cell, Glyph glyph) {
    Glyph& slot = chunk.glyphs[Chunk::slotOf(cell)];
    const int gained = static_cast<int>(glyph != emptyGlyph) - static_cast<int>(slot != emptyGlyph);
    chunk.filled += gained;
    m_filled += gained;
    slot = glyph;
}

void TileGrid::set(Cell cell, Glyph glyph) {
    if (at(cell) == glyph) {
        return;
    }
    Chunk& chunk = editChunk(cell);
    put(chunk, cell, glyph);
    if (chunk.filled == 0) {
        const auto region = m_regions.edit().find(cell.coarser(chunkBits + regionBits));
        region->second.edit().erase(cell.coarser(chunkBits));
        if (region->second->empty()) {
            m_regions.edit().erase(region);
        }
    }
}

void TileGrid::fill(const CellRange& range, Glyph glyph) {
    constexpr int whole = chunkSide * chunkSide;
    Cow<Chunk> full;
    full.edit().glyphs.fill(glyph);
    full.edit().filled = glyph == emptyGlyph ? 0 : whole;
    const auto fillPart = [&](const CellRange& part) {
        const auto region = m_regions.edit().try_emplace(part.first.coarser(chunkBits + regionBits)).first;
        const auto chunk = region->second.edit().try_emplace(part.first.coarser(chunkBits)).first;
        if ((part.last.column - part.first.column + 1) * (part.last.row - part.first.row + 1) == whole) {
            m_filled += full->filled - chunk->second->filled;
            chunk->second = full;
        } else {
            Chunk& own = chunk->second.edit();
            for (int row = part.first.row; row <= part.last.row; ++row) {
                for (int column = part.first.column; column <= part.last.column; ++column) {
                    put(own, {column, row}, glyph);
                }
            }
        }
        if (chunk->second->filled == 0) {
            region->second.edit().erase(chunk);
        }
        if (region->second->empty()) {
            m_regions.edit().erase(region);
        }
    };
    if (glyph == emptyGlyph) {
        TileGrid(*this).forChunks(range, [&](const CellRange& part, const Chunk&) { fillPart(part); });
        return;
    }
    const CellRange chunks = range.empty() ? range : range.coarser(chunkBits);
    for (int row = chunks.first.row; row <= chunks.last.row; ++row) {
        for (int column = chunks.first.column; column <= chunks.last.column; ++column) {
            fillPart(cellsOfChunk({column, row}).clippedTo(range));
        }
    }
}

std::vector<CellRange> TileGrid::differences(const TileGrid& other, const CellRange& range) const {
    std::vector<CellRange> found;
    const CellRange chunks = range.coarser(chunkBits);
    const auto compare = [&](const TileGrid& a, const TileGrid& b, bool onlyMissing) {
        forEntries(*a.m_regions, chunks.coarser(regionBits), [&](Cell at, const Region& own) {
            const auto entry = b.m_regions->find(at);
            const Region none;
            const Region& theirs = entry != b.m_regions->end() ? *entry->second : none;
            forEntries(&own == &theirs ? none : own, chunks, [&](Cell place, const Chunk& chunk) {
                const auto twin = theirs.find(place);
                if (twin == theirs.end() || (!onlyMissing && &*twin->second != &chunk && *twin->second != chunk)) {
                    found.push_back(cellsOfChunk(place));
                }
            });
        });
    };
    compare(*this, other, false);
    compare(other, *this, true);
    return found;
}

void TileGrid::overlayRow(Cell first, std::u32string_view glyphs) {
    Chunk* chunk = nullptr;
    Cell cell = first;
    for (const Glyph glyph : glyphs) {
        if (cell.column % chunkSide == 0) {
            chunk = nullptr;
        }
        if (glyph != emptyGlyph) {
            chunk = chunk != nullptr ? chunk : &editChunk(cell);
            put(*chunk, cell, glyph);
        }
        ++cell.column;
    }
}

CellRange TileGrid::extent() const {
    CellRange extent;
    forChunks(CellRange::all(), [&](const CellRange& part, const Chunk&) {
        if (!extent.contains(part.first) || !extent.contains(part.last)) {
            forCells(part, [&](Cell cell, Glyph) { extent = extent.including(cell); });
        }
    });
    return extent;
}

} // namespace graze::core
