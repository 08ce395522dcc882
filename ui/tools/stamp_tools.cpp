#include "tools/stamp_tools.h"

#include "common/theme.h"
#include "document/object_edits.h"
#include "document/tile_edits.h"

#include <QPainter>

#include <utility>

namespace graze::ui {

bool CellSelectTool::press(const PointerEvent& event) {
    Document& document = m_bench.document;
    if (event.button != Qt::LeftButton || document.activeLayer() < 0) {
        return false;
    }
    m_start = document.draft();
    m_first = m_bench.cellAt(event.at);
    m_lifted.reset();
    if (const CellRange& block = m_start.selection.cells; block.contains(m_first)) {
        m_lifted = Stamp::takenFrom(m_bench.gridLayer().cells, block);
        return m_bench.canPaint();
    }
    drag(event);
    return true;
}

void CellSelectTool::drag(const PointerEvent& event) {
    const Cell cell = m_bench.cellAt(event.at);
    Draft draft = m_start;
    if (!m_lifted) {
        draft.selection = {.layer = m_bench.document.activeLayer(),
                           .cells = CellRange{}.including(m_first).including(cell)};
    } else if (cell != m_first) {
        const auto moved = [&](Cell corner) {
            return Cell{corner.column + cell.column - m_first.column, corner.row + cell.row - m_first.row};
        };
        CellRange& block = draft.selection.cells;
        TileGrid& cells = draft.scene.layers[draft.selection.layer].cells;
        cells.fill(block, emptyGlyph);
        block = {moved(block.first), moved(block.last)};
        m_lifted->printOn(cells, block.first);
    }
    m_bench.document.preview(std::move(draft));
}

void CellSelectTool::release(const PointerEvent& event) {
    drag(event);
    m_bench.commit(tr("Move cells"));
}

void CellSelectTool::paint(QPainter& /*painter*/, Labels& labels, const std::optional<PointerEvent>& pointer,
                           bool dragging) const {
    if (const auto [first, last] = m_bench.document.selection().cells; dragging && pointer) {
        labels.add(tr("%1 × %2 cells").arg(last.column - first.column + 1).arg(last.row - first.row + 1),
                   pointer->screen + QPointF(10, 16), {1, 0}, Theme::current().ink);
    }
}

Qt::CursorShape CellSelectTool::cursor(const PointerEvent& pointer) const {
    return m_bench.document.selection().cells.contains(m_bench.cellAt(pointer.at)) ? Qt::SizeAllCursor
                                                                                   : Qt::CrossCursor;
}

Cell StampTool::topLeftAt(const PointerEvent& event) const {
    const Cell cell = m_bench.cellAt(event.at);
    return {cell.column - m_bench.stamp.size.column / 2, cell.row - m_bench.stamp.size.row / 2};
}

bool StampTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton || !m_bench.canPaint()) {
        return false;
    }
    if (m_bench.stamp.cells.filled() == 0) {
        m_bench.complain(tr("There is nothing to stamp yet. Select some cells (M), then take the stamp (T)."));
        return false;
    }
    Draft draft = m_bench.document.draft();
    const int layer = layerToPaintOn(draft, m_bench.document.activeLayer());
    m_first = topLeftAt(event);
    m_last = {0, 0};
    m_bench.stamp.printOn(draft.scene.layers[layer].cells, m_first);
    m_bench.document.preview(std::move(draft));
    return true;
}

void StampTool::drag(const PointerEvent& event) {
    const Stamp& stamp = m_bench.stamp;
    const Cell wanted = topLeftAt(event);
    const auto stampsTo = [](int cells, int size) {
        return static_cast<int>(std::lround(static_cast<double>(cells) / size));
    };
    const Cell now{stampsTo(wanted.column - m_first.column, stamp.size.column),
                   stampsTo(wanted.row - m_first.row, stamp.size.row)};
    if (now == m_last) {
        return;
    }
    TileGrid places;
    paintLine(places, std::exchange(m_last, now), now, '#');
    if (std::cmp_greater(places.filled() * stamp.cells.filled(), largestStroke)) {
        m_bench.complainOfSize();
        return;
    }
    Draft draft = m_bench.document.draft();
    places.forCells(CellRange::all(), [&](Cell place, Glyph) {
        stamp.printOn(draft.scene.layers[m_bench.document.activeLayer()].cells,
                      {m_first.column + place.column * stamp.size.column, m_first.row + place.row * stamp.size.row});
    });
    m_bench.document.preview(std::move(draft));
}

void StampTool::release(const PointerEvent& event) {
    drag(event);
    m_bench.commit(tr("Stamp"));
}

void StampTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                      bool dragging) const {
    if (!pointer || dragging || m_bench.stamp.cells.filled() == 0) {
        return;
    }
    Layer ghost = m_bench.gridLayer();
    ghost.offset = ghost.placeOf(topLeftAt(*pointer));
    ghost.cells = m_bench.stamp.cells;
    painter.setOpacity(0.6);
    m_ghostPainter.paint(painter, m_bench.camera, ghost, TileSet(*m_bench.document.scene().tileTypes, ghost.cellSize));
    painter.setOpacity(1);
    painter.setPen(QPen(Theme::current().accent, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(m_bench.camera.clippedToScreen({ghost.offset, ghost.placeOf(m_bench.stamp.size)}));
}

} // namespace graze::ui
