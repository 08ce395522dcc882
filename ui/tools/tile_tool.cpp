#include "tools/tile_tool.h"

#include "canvas/looks.h"
#include "canvas/screen_shapes.h"
#include "common/theme.h"
#include "common/waiting.h"
#include "document/object_edits.h"
#include "document/tile_edits.h"

#include <QElapsedTimer>
#include <QPainter>

namespace graze::ui {

/// Empty space has no end, so a fill stops at the world's bounds or, outside them, at the view and what is drawn.
CellRange TileTool::fillLimit(const Layer& layer, Cell start) const {
    if (layer.cells.at(start) != emptyGlyph) {
        return CellRange::all();
    }
    if (const std::optional<Rect>& bounds = m_bench.document.scene().world.bounds) {
        if (const CellRange inside = layer.cellsIn(bounds->box().grown(-touchTolerance)); inside.contains(start)) {
            return inside;
        }
    }
    const CellRange view = layer.cellsIn(m_bench.camera.visible());
    return layer.cells.extent().including(view.first).including(view.last).clippedTo(layer.allowedCells());
}

/// Says whether the gesture goes on. A dialog takes the button's release, so a slow fill ends it here.
bool TileTool::fill(Draft draft) const {
    Layer& layer = draft.scene.layers[m_layer];
    QElapsedTimer clock;
    clock.start();
    const auto filled = waitFor(tr("Filling"), [cells = layer.cells, start = m_first, glyph = m_glyph,
                                                limit = fillLimit(layer, m_first)](const Progress& progress) {
        return floodFilled(cells, start, glyph, limit, progress);
    });
    if (!filled) {
        return false;
    }
    if (!*filled) {
        m_bench.complainOfSize();
        return false;
    }
    layer.cells = **filled;
    const bool quick = clock.elapsed() < waitingPatience;
    m_bench.document.preview(std::move(draft));
    if (!quick) {
        m_bench.commit(strokeName());
    }
    return quick;
}

QString TileTool::strokeName() const {
    const QString painting = m_kind == Kind::Fill ? tr("Fill") : tr("Paint");
    return m_glyph == emptyGlyph ? tr("Erase") : painting;
}

bool TileTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton && event.button != Qt::RightButton) {
        return false;
    }
    m_first = m_last = m_bench.cellAt(event.at);
    if (m_kind == Kind::Pick || event.modifiers.testFlag(Qt::AltModifier)) {
        // What the active layer lacks there is taken from the topmost layer that shows something.
        Glyph glyph = m_bench.gridLayer().cells.at(m_first);
        const std::vector<Layer>& layers = m_bench.document.scene().layers;
        for (auto layer = layers.rbegin(); layer != layers.rend() && glyph == emptyGlyph; ++layer) {
            glyph = layer->visible ? layer->cells.at(layer->cellAt(event.at)) : emptyGlyph;
        }
        if (glyph != emptyGlyph) {
            m_bench.pickGlyph(glyph);
        }
        return false;
    }
    if (!m_bench.canPaint()) {
        return false;
    }
    m_glyph = m_kind == Kind::Erase || event.button == Qt::RightButton ? emptyGlyph : m_bench.glyph;
    m_stroke = m_kind;
    if (m_kind != Kind::Fill && event.modifiers.testFlag(Qt::ShiftModifier)) {
        m_stroke = event.modifiers.testFlag(Qt::ControlModifier) ? Kind::Rectangle : Kind::Line;
    }
    m_start = m_bench.document.draft();
    m_layer = m_bench.document.activeLayer();
    if (m_layer < 0 && m_glyph == emptyGlyph) {
        return false;
    }
    m_layer = m_glyph == emptyGlyph ? m_layer : layerToPaintOn(m_start, m_layer);

    Draft draft = m_start;
    if (m_kind == Kind::Fill) {
        return fill(std::move(draft));
    }
    draft.scene.layers[m_layer].cells.set(m_first, m_glyph);
    m_bench.document.preview(std::move(draft));
    return true;
}

void TileTool::drag(const PointerEvent& event) {
    const Cell cell = m_bench.cellAt(event.at);
    if (m_kind == Kind::Fill || cell == m_last) {
        return;
    }
    const bool straight = m_stroke == Kind::Line || m_stroke == Kind::Rectangle;
    Draft draft = straight ? m_start : m_bench.document.draft();
    TileGrid& cells = draft.scene.layers[m_layer].cells;
    if (m_stroke != Kind::Rectangle) {
        paintLine(cells, straight ? m_first : m_last, cell, m_glyph, straight);
    }
    const bool fits = m_stroke != Kind::Rectangle || paintRectangle(cells, m_first, cell, m_glyph);
    m_last = cell;
    m_bench.document.preview(std::move(draft));
    if (!fits) { // Only now, since a change of the scene clears the notice.
        m_bench.complainOfSize();
    }
}

void TileTool::release(const PointerEvent& event) {
    drag(event);
    m_bench.commit(strokeName());
}

void TileTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                     bool dragging) const {
    if (!pointer) {
        return;
    }
    const Camera& camera = m_bench.camera;
    const Layer layer = m_bench.gridLayer();
    const Cell cell = m_bench.cellAt(pointer->at);
    if (const int index = m_bench.document.activeLayer();
        m_kind != Kind::Erase && m_kind != Kind::Pick && !dragging && index >= 0) {
        const TileSet::Tile& tile = m_bench.document.level()->tilesOf(index)[m_bench.glyph];
        for (const Outline& outline : tile.outlines) {
            painter.fillPath(screenPath(camera, outline, layer.placeOf(cell)), withAlpha(lookOf(tile.type).edge, 110));
        }
    }
    painter.setPen(QPen(Theme::current().accent, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(camera.clippedToScreen(layer.boxOf({cell, cell})));
}

} // namespace graze::ui
