#include "canvas/layers/tile_overview.h"

#include "canvas/painting/looks.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr int blockBits = 8;
constexpr int blockSide = 1 << blockBits; // pixels
constexpr int mostBits = 21;              // The cells of a coarser block would overflow an int.
constexpr std::size_t keptBlocks = 160;   // 40 MiB

/// The opposite of `coarser`.
CellRange finer(const CellRange& range, int bits) {
    const int side = 1 << bits;
    return {{range.first.column * side, range.first.row * side},
            {range.last.column * side + side - 1, range.last.row * side + side - 1}};
}

Glyph firstGlyph(const TileGrid::Chunk& chunk, const CellRange& square) {
    for (int row = square.first.row; row <= square.last.row; ++row) {
        for (int column = square.first.column; column <= square.last.column; ++column) {
            if (const Glyph glyph = chunk.at({column, row}); glyph != emptyGlyph) {
                return glyph;
            }
        }
    }
    return emptyGlyph;
}

/// The least n for which 2^n cells span a screen px along their long side, and half a px along their short one.
int bitsFor(Vec2 cellOnScreen) {
    const double size =
        std::min(std::max(cellOnScreen.x, cellOnScreen.y), 2 * std::min(cellOnScreen.x, cellOnScreen.y));
    return static_cast<int>(std::clamp<double>(std::ceil(-std::log2(size)), 0, mostBits));
}

/// Rounds to the device's pixels, so that neighbouring blocks meet with no seam.
QRectF onWholePixels(const QRectF& area, double pixelRatio) {
    const auto whole = [=](QPointF at) {
        return QPointF(std::round(at.x() * pixelRatio), std::round(at.y() * pixelRatio)) / pixelRatio;
    };
    return {whole(area.topLeft()), whole(area.bottomRight())};
}

} // namespace

void TileOverview::renew(Block& block, int bits, const CellRange& pixels, const TileGrid& cells, const TileSet& tiles) {
    CellRange stale;
    for (const CellRange& chunk : cells.differences(block.cells, finer(pixels, bits))) {
        stale = stale.including(chunk.first).including(chunk.last);
    }
    block.cells = cells;
    if (stale.empty()) {
        return;
    }
    if (block.image.isNull()) {
        block.image = QImage(blockSide, blockSide, QImage::Format_ARGB32_Premultiplied);
        block.image.fill(Qt::transparent);
    }
    stale = stale.coarser(bits);
    const auto pixelAt = [&, image = reinterpret_cast<QRgb*>(block.image.bits())](int x, int y) {
        return image + static_cast<std::ptrdiff_t>(y - pixels.first.row) * blockSide + (x - pixels.first.column);
    };
    for (int y = stale.first.row; y <= stale.last.row; ++y) {
        std::fill(pixelAt(stale.first.column, y), pixelAt(stale.last.column, y) + 1, QRgb{0});
    }
    cells.forChunks(finer(stale, bits), [&](const CellRange& part, const TileGrid::Chunk& chunk) {
        const CellRange own = part.coarser(bits);
        for (int y = own.first.row; y <= own.last.row; ++y) {
            for (int x = own.first.column; x <= own.last.column; ++x) {
                const Glyph glyph =
                    bits == 0 ? chunk.at({x, y}) : firstGlyph(chunk, finer({{x, y}, {x, y}}, bits).clippedTo(part));
                if (glyph != emptyGlyph) {
                    *pixelAt(x, y) = m_colors[tiles.indexOf(glyph)];
                }
            }
        }
    });
}

void TileOverview::dropOldBlocks() {
    while (m_blocks.size() > keptBlocks) {
        const auto oldest =
            std::ranges::min_element(m_blocks, {}, [](const auto& entry) { return entry.second.lastFrame; });
        if (oldest->second.lastFrame == m_frame) {
            return;
        }
        m_blocks.erase(oldest);
    }
}

void TileOverview::paint(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles) {
    for (const TileSet::Tile& tile : tiles.tiles().subspan(m_colors.size())) {
        m_colors.push_back(qPremultiply(lookOf(tile.type).fill.rgba()));
    }
    ++m_frame;
    const int bits = bitsFor(layer.cellSize * camera.zoom);
    const CellRange inView = layer.cellsIn(camera.visible()).coarser(bits);
    const CellRange places = inView.coarser(blockBits);
    for (int row = places.first.row; row <= places.last.row; ++row) {
        for (int column = places.first.column; column <= places.last.column; ++column) {
            const CellRange pixels = finer({{column, row}, {column, row}}, blockBits);
            Block& block = m_blocks[{bits, {column, row}}];
            block.lastFrame = m_frame;
            renew(block, bits, pixels, layer.cells, tiles);
            if (!block.image.isNull()) {
                const auto [first, last] = pixels.clippedTo(inView);
                const QRect part(QPoint(first.column, first.row), QPoint(last.column, last.row));
                const QRectF area = camera.toScreen(layer.boxOf(finer({first, last}, bits)));
                painter.drawImage(onWholePixels(area, painter.device()->devicePixelRatio()), block.image,
                                  part.translated(-pixels.first.column, -pixels.first.row));
            }
        }
    }
    dropOldBlocks();
}

} // namespace graze::ui
