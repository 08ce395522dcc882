#include "canvas/layers/tile_shapes.h"

#include "canvas/layers/tile_look.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr double largestPatternCell = 3000; // screen px

constexpr std::array<Cell, 4> stepBySide{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// All that is drawn for one tile type.
struct Batch : TileLook {
    Batch(const TileSet::Tile& own, Vec2 cell) : TileLook(own, cell), tile(&own) {}

    const TileSet::Tile* tile;
    std::vector<QRectF> runs;
    std::vector<QPainterPath> shapes;
    std::vector<QRectF> patterns;
    std::vector<QLineF> edges;
};

class ShapePainter {
public:
    ShapePainter(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles, CellRange range)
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
        const bool isOverArt = m_painter.opacity() < 1; // The art shows through the fill, so the outline must tell.
        m_painter.setOpacity(1);
        for (const auto& [glyph, batch] : m_batches) {
            const bool isPlain = batch.look.edge == Theme::current().solidEdge;
            m_painter.setPen(QPen(isOverArt && isPlain ? Theme::current().ink : batch.look.edge, isOverArt ? 1.5 : 1,
                                  Qt::SolidLine, Qt::FlatCap));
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
        if (batch.outlined) {
            addOutline(batch, cell);
        }
    }

    /// Whether a neighbour that acts alike has the same edge, as two halves of a gentle slope do.
    [[nodiscard]] bool isMatched(const Batch& own, const Batch& neighbour, int side, Vec2 from, Vec2 to) const {
        const Vec2 shift{stepBySide[side].column * m_layer.cellSize.x, stepBySide[side].row * m_layer.cellSize.y};
        const Box edge = Box::between(from - shift, to - shift);
        const auto hasIt = [&](const Outline& outline) {
            bool found = false;
            for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
                const Vec2 start = outline.points[i];
                found = found || (isAxisAligned(outline.edgeEnd(i) - start) &&
                                  Box::between(start, outline.edgeEnd(i)).contains(edge));
            }
            return found;
        };
        const Surface& surface = own.tile->type.surface;
        return surface.solid && !surface.oneWay && surface == neighbour.tile->type.surface &&
               std::ranges::any_of(neighbour.tile->outlines, hasIt);
    }

    void addOutline(Batch& batch, Cell cell) {
        const Vec2 at = m_layer.placeOf(cell);
        for (const Outline& outline : batch.tile->outlines) {
            for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
                const int side = sideUnder(outline.points[i], outline.edgeEnd(i), m_layer.cellSize);
                const Batch* neighbour =
                    side < 0 ? nullptr
                             : batchAt({cell.column + stepBySide[side].column, cell.row + stepBySide[side].row});
                if (neighbour != nullptr &&
                    (neighbour->covers[side ^ 1] ||
                     isMatched(batch, *neighbour, side, outline.points[i], outline.edgeEnd(i)))) {
                    continue;
                }
                if (const auto line = screenLine(m_camera, at + outline.points[i], at + outline.edgeEnd(i))) {
                    batch.edges.emplace_back(onPixels(line->p1()), onPixels(line->p2()));
                }
            }
        }
    }

    /// Qt rounds a rect and a path in different ways, which would leave a hairline between a block and a slope.
    [[nodiscard]] QPointF onPixels(QPointF point) const {
        constexpr double half = 0.5 + 1e-4; // A border that is worked out in two ways must round alike.
        const double ratio = m_painter.device()->devicePixelRatio();
        return QPointF(std::floor(point.x() * ratio + half), std::floor(point.y() * ratio + half)) / ratio;
    }

    [[nodiscard]] QPainterPath onPixels(QPainterPath path) const {
        for (int i = 0; i < path.elementCount(); ++i) {
            const QPointF point = onPixels(QPointF(path.elementAt(i)));
            path.setElementPositionAt(i, point.x(), point.y());
        }
        return path;
    }

    void paintFills(const Batch& batch) {
        m_painter.setRenderHint(QPainter::Antialiasing, false); // Smoothed edges would show the seams.
        for (const QRectF& run : batch.runs) {
            m_painter.fillRect(QRectF(onPixels(run.topLeft()), onPixels(run.bottomRight())), batch.look.fill);
        }
        for (const QPainterPath& shape : batch.shapes) {
            m_painter.fillPath(onPixels(shape), batch.look.fill);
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

} // namespace

void paintTileShapes(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles,
                     const CellRange& range) {
    ShapePainter(painter, camera, layer, tiles, range).paint();
}

} // namespace graze::ui
