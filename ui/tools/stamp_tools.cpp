#include "canvas/layers/tile_painter.h"
#include "common/text.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "document/tile_edits.h"
#include "tools/tool.h"

#include <QPainter>

#include <utility>

// The tools for blocks of cells.

namespace graze::ui {
namespace {

/// Drags out a block of cells on the active layer. A drag that begins in the block moves its cells and objects.
class CellSelectTool final : public Tool {
public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] Qt::CursorShape cursor(const PointerEvent& pointer) const override;

private:
    Draft m_start;
    Cell m_first;
    std::optional<Stamp> m_lifted; ///< The cells that are being moved.
    std::vector<int> m_riders;     ///< The objects that go with them.
};

/// Paints the stamp in hand. A drag repeats it side by side.
class StampTool final : public Tool {
public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    /// Of a stamp whose middle is under the pointer.
    [[nodiscard]] Cell topLeftAt(const PointerEvent& event) const;

    Cell m_first;
    Cell m_last; ///< In stamps from the first.
    mutable TilePainter m_ghostPainter;
};

bool CellSelectTool::press(const PointerEvent& event) {
    Document& document = m_context.document;
    if (event.button != Qt::LeftButton || document.activeLayer() < 0) {
        return false;
    }
    m_start = document.draft();
    m_first = m_context.cellAt(event.at);
    m_lifted.reset();
    if (const CellRange& block = m_start.selection.cells; block.contains(m_first)) {
        m_lifted = Stamp::takenFrom(m_context.gridLayer().cells, block);
        m_riders = objectsWithin(m_start.scene, m_context.gridLayer().boxOf(block));
        return m_context.canPaint();
    }
    drag(event);
    return true;
}

void CellSelectTool::drag(const PointerEvent& event) {
    const Cell cell = m_context.cellAt(event.at);
    Draft draft = m_start;
    if (!m_lifted) {
        draft.selection = {.layer = m_context.document.activeLayer(),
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
        const Layer& layer = draft.scene.layers[draft.selection.layer];
        for (const int index : m_riders) {
            Vec2& at = draft.scene.objects.edit(index).shape.at;
            at = at + (layer.placeOf(cell) - layer.placeOf(m_first));
        }
    }
    m_context.document.preview(std::move(draft));
}

void CellSelectTool::release(const PointerEvent& event) {
    drag(event);
    m_context.commit(Text::tr("Move cells"));
}

void CellSelectTool::paint(QPainter& /*painter*/, Labels& labels, const std::optional<PointerEvent>& pointer,
                           bool dragging) const {
    if (const auto [first, last] = m_context.document.selection().cells; dragging && pointer) {
        labels.add(Text::tr("%1 × %2 cells").arg(last.column - first.column + 1).arg(last.row - first.row + 1),
                   pointer->screen + QPointF(10, 16), {1, 0}, Theme::current().ink);
    }
}

Qt::CursorShape CellSelectTool::cursor(const PointerEvent& pointer) const {
    return m_context.document.selection().cells.contains(m_context.cellAt(pointer.at)) ? Qt::SizeAllCursor
                                                                                       : Qt::CrossCursor;
}

Cell StampTool::topLeftAt(const PointerEvent& event) const {
    const Cell cell = m_context.cellAt(event.at);
    return {cell.column - m_context.stamp.size.column / 2, cell.row - m_context.stamp.size.row / 2};
}

bool StampTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton || !m_context.canPaint()) {
        return false;
    }
    if (m_context.stamp.cells.filled() == 0) {
        m_context.complain(Text::tr("There is nothing to stamp yet. Select some cells (M), then take the stamp (T)."));
        return false;
    }
    Draft draft = m_context.document.draft();
    const int layer = layerToPaintOn(draft, m_context.document.activeLayer());
    m_first = topLeftAt(event);
    m_last = {0, 0};
    m_context.stamp.printOn(draft.scene.layers[layer].cells, m_first);
    m_context.document.preview(std::move(draft));
    return true;
}

void StampTool::drag(const PointerEvent& event) {
    const Stamp& stamp = m_context.stamp;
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
        m_context.complainOfSize();
        return;
    }
    Draft draft = m_context.document.draft();
    places.forCells(CellRange::all(), [&](Cell place, Glyph) {
        stamp.printOn(draft.scene.layers[m_context.document.activeLayer()].cells,
                      {m_first.column + place.column * stamp.size.column, m_first.row + place.row * stamp.size.row});
    });
    m_context.document.preview(std::move(draft));
}

void StampTool::release(const PointerEvent& event) {
    drag(event);
    m_context.commit(Text::tr("Stamp"));
}

void StampTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                      bool dragging) const {
    if (!pointer || dragging || m_context.stamp.cells.filled() == 0) {
        return;
    }
    Layer ghost = m_context.gridLayer();
    ghost.offset = ghost.placeOf(topLeftAt(*pointer));
    ghost.cells = m_context.stamp.cells;
    painter.setOpacity(0.6);
    m_ghostPainter.paint(painter, m_context.camera, ghost,
                         TileSet(*m_context.document.scene().tileTypes, ghost.cellSize));
    painter.setOpacity(1);
    painter.setPen(QPen(Theme::current().accent, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(m_context.camera.clippedToScreen({ghost.offset, ghost.placeOf(m_context.stamp.size)}));
}

} // namespace

ToolSpec describeTool(ToolTag<ToolKind::Cells>) {
    return {.text = Text::tr("&Mark cells"),
            .key = Qt::Key_M,
            .icon = "cells",
            .tip = Text::tr("Drag out a block. Then drag it with its objects, flip it (X, Y), or make it a stamp (T)."),
            .group = ToolGroup::Tiles,
            .make = toolFactory<CellSelectTool>()};
}

ToolSpec describeTool(ToolTag<ToolKind::Stamp>) {
    return {.text = Text::tr("S&tamp"),
            .key = Qt::Key_T,
            .icon = "stamp",
            .tip = Text::tr("Paints the cells that were marked. X and Y flip them."),
            .group = ToolGroup::Tiles,
            .make = toolFactory<StampTool>()};
}

} // namespace graze::ui
