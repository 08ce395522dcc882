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
