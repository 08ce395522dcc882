#include "canvas/tile_painter.h"

#include "canvas/looks.h"
#include "canvas/screen_shapes.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr double smallestDrawnCell = 4;    // screen px; below it a cell is only a colour
constexpr double smallestPatternCell = 12; // screen px
constexpr double largestPatternCell = 3000;
constexpr double mostDrawnCells = 600'000;

constexpr std::array<Cell, 4> stepBySide{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The side of a cell that an edge runs along, as a `Side`'s number, or -1.
int sideUnder(Vec2 from, Vec2 to, Vec2 cell) {
    if (from.x == to.x && (from.x == 0 || from.x == cell.x)) {
        return from.x == 0 ? 0 : 1;
    }
    if (from.y == to.y && (from.y == 0 || from.y == cell.y)) {
        return from.y == 0 ? 2 : 3;
    }
    return -1;
}

/// All that is drawn for one tile type.
struct Batch {
    Batch(const TileSet::Tile& own, Vec2 cell)
        : tile(&own), look(lookOf(own.type)), wall(own.type.surface.solid && !own.type.surface.oneWay) {
        for (const Outline& outline : own.outlines) {
            for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
                const int side = sideUnder(outline.points[i], outline.edgeEnd(i), cell);
                const double size = length(outline.edgeEnd(i) - outline.points[i]);
                if (wall && side >= 0 && size == (side < 2 ? cell.y : cell.x)) {
                    covers[side] = true;
                }
            }
        }
    }

    const TileSet::Tile* tile;
    Look look;
    bool wall;
    std::array<bool, 4> covers{}; ///< By `Side`: it is solid along all of it.
    std::vector<QRectF> runs;
    std::vector<QPainterPath> shapes;
    std::vector<QRectF> patterns;
    std::vector<QLineF> edges;
};

class DetailedPainter {
public:
    DetailedPainter(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles, CellRange range)
        : m_painter(painter),
          m_camera(camera),
          m_layer(layer),
          m_range(range),
          m_width(range.last.column - range.first.column + 1),
          m_cells(static_cast<std::size_t>(m_width) * (range.last.row - range.first.row + 1)) {
        layer.cells.forCells(range, [&](Cell cell, Glyph glyph) {
            m_cells[slotOf(cell)] = &m_batches.try_emplace(glyph, tiles[glyph], layer.cellSize).first->second;
        });
    }

    void paint() {
        for (int row = m_range.first.row; row <= m_range.last.row; ++row) {
            for (int column = m_range.first.column; column <= m_range.last.column; ++column) {
                if (Batch* batch = batchAt({column, row})) {
                    add(*batch, {column, row});
                }
            }
        }
        for (const auto& [glyph, batch] : m_batches) {
            paintFills(batch);
        }
        for (const auto& [glyph, batch] : m_batches) {
            m_painter.setPen(QPen(batch.look.edge, 1));
            m_painter.drawLines(batch.edges.data(), static_cast<int>(batch.edges.size()));
        }
    }

private:
    [[nodiscard]] std::size_t slotOf(Cell cell) const {
        return static_cast<std::size_t>(cell.row - m_range.first.row) * m_width + (cell.column - m_range.first.column);
    }
    [[nodiscard]] Batch* batchAt(Cell cell) const { return m_range.contains(cell) ? m_cells[slotOf(cell)] : nullptr; }

    void add(Batch& batch, Cell cell) {
        const TileType& type = batch.tile->type;
        const QRectF rect = m_camera.clippedToScreen(m_layer.boxOf({cell, cell}));
        if (!type.polygons.empty()) {
            for (const Outline& outline : batch.tile->outlines) {
                batch.shapes.push_back(screenPath(m_camera, outline, m_layer.placeOf(cell)));
            }
        } else if (batchAt({cell.column - 1, cell.row}) == &batch && !rect.isNull() && !batch.runs.back().isNull()) {
            batch.runs.back().setRight(rect.right());
        } else {
            batch.runs.push_back(rect);
        }
        const double size = m_layer.cellSize.x * m_camera.zoom;
        if (size >= smallestPatternCell && size <= largestPatternCell && hasPattern(type)) {
            batch.patterns.push_back(m_camera.toScreen(m_layer.boxOf({cell, cell})));
        }
        if (batch.wall || !type.polygons.empty()) {
            addOutline(batch, cell);
        }
    }

    /// A wall is outlined as one shape: an edge against a neighbour's solid side is left out.
    void addOutline(Batch& batch, Cell cell) {
        const Vec2 at = m_layer.placeOf(cell);
        for (const Outline& outline : batch.tile->outlines) {
            for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
                const int side = sideUnder(outline.points[i], outline.edgeEnd(i), m_layer.cellSize);
                const Batch* neighbour =
                    side < 0 ? nullptr
                             : batchAt({cell.column + stepBySide[side].column, cell.row + stepBySide[side].row});
                if (neighbour != nullptr && neighbour->covers[side ^ 1]) {
                    continue;
                }
                if (const auto line = screenLine(m_camera, at + outline.points[i], at + outline.edgeEnd(i))) {
                    batch.edges.push_back(*line);
                }
            }
        }
    }

    void paintFills(const Batch& batch) {
        m_painter.setRenderHint(QPainter::Antialiasing, false); // Smoothed edges would show the seams.
        for (const QRectF& run : batch.runs) {
            m_painter.fillRect(run, batch.look.fill);
        }
        for (const QPainterPath& shape : batch.shapes) {
            m_painter.fillPath(shape, batch.look.fill);
        }
        m_painter.setRenderHint(QPainter::Antialiasing, true);
        for (const QRectF& cell : batch.patterns) {
            paintPattern(m_painter, batch.tile->type, batch.look.edge, cell);
        }
    }

    QPainter& m_painter;
    const Camera& m_camera;
    const Layer& m_layer;
    CellRange m_range;
    int m_width;
    std::vector<Batch*> m_cells;
    std::map<Glyph, Batch> m_batches;
};

Glyph firstGlyph(const TileGrid::Chunk& chunk, const CellRange& block) {
    for (int row = block.first.row; row <= block.last.row; ++row) {
        for (int column = block.first.column; column <= block.last.column; ++column) {
            if (const Glyph glyph = chunk.at({column, row}); glyph != emptyGlyph) {
                return glyph;
            }
        }
    }
    return emptyGlyph;
}

/// One image pixel for each square of cells, in the colour of its first filled one, so that thin walls do not vanish.
void paintCoarsely(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles, CellRange range) {
    constexpr int longestSide = 2048; // image px
    int bits = 0;
    const auto sizeOf = [](const CellRange& r) {
        return QSize(r.last.column - r.first.column + 1, r.last.row - r.first.row + 1);
    };
    while (std::max(layer.cellSize.x, layer.cellSize.y) * camera.zoom * (1 << bits) < 1 ||
           std::max(sizeOf(range.coarser(bits)).width(), sizeOf(range.coarser(bits)).height()) > longestSide) {
        if (++bits == 29) {
            break;
        }
    }
    const CellRange pixels = range.coarser(bits);
    QImage image(sizeOf(pixels), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    std::vector<QRgb> colors;
    for (const TileSet::Tile& tile : tiles.tiles()) {
        colors.push_back(qPremultiply(lookOf(tile.type).fill.rgba()));
    }
    const int side = 1 << bits;
    const auto cellsOf = [side](const CellRange& r) {
        return CellRange{{r.first.column * side, r.first.row * side},
                         {r.last.column * side + side - 1, r.last.row * side + side - 1}};
    };
    layer.cells.forChunks(range, [&](const CellRange& part, const TileGrid::Chunk& chunk) {
        const CellRange own = part.coarser(bits);
        for (int y = own.first.row; y <= own.last.row; ++y) {
            auto* line = reinterpret_cast<QRgb*>(image.scanLine(y - pixels.first.row));
            for (int x = own.first.column; x <= own.last.column; ++x) {
                if (const Glyph glyph = firstGlyph(chunk, cellsOf({{x, y}, {x, y}}).clippedTo(part))) {
                    line[x - pixels.first.column] = colors[tiles.indexOf(glyph)];
                }
            }
        }
    });
    painter.drawImage(camera.toScreen(layer.boxOf(cellsOf(pixels))), image);
}

} // namespace

void paintLayer(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles) {
    const double cellOnScreen = std::min(layer.cellSize.x, layer.cellSize.y) * camera.zoom;
    const CellRange range = tiles.cellsNear(layer, camera.visible(2));
    const double cells = (1.0 + range.last.column - range.first.column) * (1.0 + range.last.row - range.first.row);
    painter.save();
    if (cellOnScreen >= smallestDrawnCell && cells <= mostDrawnCells) {
        DetailedPainter(painter, camera, layer, tiles, range).paint();
    } else {
        paintCoarsely(painter, camera, layer, tiles, layer.cellsIn(camera.visible()));
    }
    painter.restore();
}

} // namespace graze::ui
