#include "canvas/painting/looks.h"
#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "common/waiting.h"
#include "document/object_edits.h"
#include "document/tile_edits.h"
#include "tools/tool.h"

#include <QElapsedTimer>
#include <QPainter>

namespace graze::ui {
namespace {

/// Paints, erases or fills the cells of the active layer. The right button erases and Alt picks a cell's type; with
/// the brush and the eraser, Shift drags a line and Ctrl+Shift a rectangle.
class TileTool final : public Tool {
public:
    enum class Kind : std::uint8_t { Brush, Line, Rectangle, Fill, Erase, Pick };

    TileTool(ToolContext& context, Kind kind) : Tool(context), m_kind(kind) {}

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    [[nodiscard]] CellRange fillLimit(const Layer& layer, Cell start) const;

    [[nodiscard]] bool fill(Draft draft) const;
    [[nodiscard]] QString strokeName() const;

    Kind m_kind;
    Draft m_start; ///< With a layer to paint on.
    int m_layer = 0;
    Glyph m_glyph = emptyGlyph;
    Cell m_first;
    Cell m_last;
    Kind m_stroke = Kind::Brush; ///< What the modifiers made of `m_kind`.
};

/// Empty space has no end, so a fill stops at the world's bounds or, outside them, at the view and what is drawn.
CellRange TileTool::fillLimit(const Layer& layer, Cell start) const {
    if (layer.cells.at(start) != emptyGlyph) {
        return CellRange::all();
    }
    if (const std::optional<Rect>& bounds = m_context.document.scene().world.bounds) {
        if (const CellRange inside = layer.cellsIn(bounds->box().grown(-touchTolerance)); inside.contains(start)) {
            return inside;
        }
    }
    const CellRange view = layer.cellsIn(m_context.camera.visible());
    return layer.cells.extent().including(view.first).including(view.last).clippedTo(layer.allowedCells());
}

/// Says whether the gesture goes on. A slow fill shows a progress dialog, which swallows the button's release, so
/// such a fill is committed here.
bool TileTool::fill(Draft draft) const {
    Layer& layer = draft.scene.layers[m_layer];
    QElapsedTimer clock;
    clock.start();
    const auto filled = waitFor(Text::tr("Filling"), [cells = layer.cells, start = m_first, glyph = m_glyph,
                                                      limit = fillLimit(layer, m_first)](const Progress& progress) {
        return floodFilled(cells, start, glyph, limit, progress);
    });
    if (!filled) {
        return false;
    }
    if (!*filled) {
        m_context.complainOfSize();
        return false;
    }
    layer.cells = **filled;
    const bool quick = clock.elapsed() < waitingPatience;
    m_context.document.preview(std::move(draft));
    if (!quick) {
        m_context.commit(strokeName());
    }
    return quick;
}

QString TileTool::strokeName() const {
    const QString painting = m_kind == Kind::Fill ? Text::tr("Fill") : Text::tr("Paint");
    return m_glyph == emptyGlyph ? Text::tr("Erase") : painting;
}

bool TileTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton && event.button != Qt::RightButton) {
        return false;
    }
    m_first = m_last = m_context.cellAt(event.at);
    if (m_kind == Kind::Pick || event.modifiers.testFlag(Qt::AltModifier)) {
        // What the active layer lacks there is taken from the topmost layer that shows something.
        Glyph glyph = m_context.gridLayer().cells.at(m_first);
        const std::vector<Layer>& layers = m_context.document.scene().layers;
        for (auto layer = layers.rbegin(); layer != layers.rend() && glyph == emptyGlyph; ++layer) {
            glyph = layer->visible ? layer->cells.at(layer->cellAt(event.at)) : emptyGlyph;
        }
        if (glyph != emptyGlyph) {
            m_context.pickGlyph(glyph);
        }
        return false;
    }
    if (!m_context.canPaint()) {
        return false;
    }
    m_glyph = m_kind == Kind::Erase || event.button == Qt::RightButton ? emptyGlyph : m_context.glyph;
    m_stroke = m_kind;
    if (m_kind != Kind::Fill && event.modifiers.testFlag(Qt::ShiftModifier)) {
        m_stroke = event.modifiers.testFlag(Qt::ControlModifier) ? Kind::Rectangle : Kind::Line;
    }
    m_start = m_context.document.draft();
    m_layer = m_context.document.activeLayer();
    if (m_layer < 0 && m_glyph == emptyGlyph) {
        return false;
    }
    m_layer = m_glyph == emptyGlyph ? m_layer : layerToPaintOn(m_start, m_layer);

    Draft draft = m_start;
    if (m_kind == Kind::Fill) {
        return fill(std::move(draft));
    }
    draft.scene.layers[m_layer].cells.set(m_first, m_glyph);
    m_context.document.preview(std::move(draft));
    return true;
}

void TileTool::drag(const PointerEvent& event) {
    const Cell cell = m_context.cellAt(event.at);
    if (m_kind == Kind::Fill || cell == m_last) {
        return;
    }
    const bool straight = m_stroke == Kind::Line || m_stroke == Kind::Rectangle;
    Draft draft = straight ? m_start : m_context.document.draft();
    TileGrid& cells = draft.scene.layers[m_layer].cells;
    if (m_stroke != Kind::Rectangle) {
        paintLine(cells, straight ? m_first : m_last, cell, m_glyph, straight);
    }
    const bool fits = m_stroke != Kind::Rectangle || paintRectangle(cells, m_first, cell, m_glyph);
    m_last = cell;
    m_context.document.preview(std::move(draft));
    if (!fits) { // After the preview, whose change of the scene would clear the notice.
        m_context.complainOfSize();
    }
}

void TileTool::release(const PointerEvent& event) {
    drag(event);
    m_context.commit(strokeName());
}

void TileTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                     bool dragging) const {
    if (!pointer) {
        return;
    }
    const Camera& camera = m_context.camera;
    const Layer layer = m_context.gridLayer();
    const Cell cell = m_context.cellAt(pointer->at);
    if (const int index = m_context.document.activeLayer();
        m_kind != Kind::Erase && m_kind != Kind::Pick && !dragging && index >= 0) {
        const TileSet::Tile& tile = m_context.document.level()->tilesOf(index)[m_context.glyph];
        for (const Outline& outline : tile.outlines) {
            painter.fillPath(screenPath(camera, outline, layer.placeOf(cell)), withAlpha(lookOf(tile.type).edge, 110));
        }
    }
    painter.setPen(QPen(Theme::current().accent, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(camera.clippedToScreen(layer.boxOf({cell, cell})));
}

QString strokeTip() {
    return Text::tr("Right-click erases, Alt+click picks, X and Y flip a slope.");
}

} // namespace

ToolSpec describeTool(ToolTag<ToolKind::Brush>) {
    return {.text = Text::tr("&Brush"),
            .key = Qt::Key_B,
            .icon = "brush",
            .tip = strokeTip(),
            .group = ToolGroup::Tiles,
            .make = toolFactory<TileTool>(TileTool::Kind::Brush),
            .usesGlyph = true};
}

ToolSpec describeTool(ToolTag<ToolKind::Line>) {
    return {.text = Text::tr("&Line of tiles"),
            .key = Qt::Key_L,
            .icon = "line",
            .tip = strokeTip(),
            .group = ToolGroup::Tiles,
            .make = toolFactory<TileTool>(TileTool::Kind::Line),
            .usesGlyph = true};
}

ToolSpec describeTool(ToolTag<ToolKind::Rectangle>) {
    return {.text = Text::tr("Rectan&gle of tiles"),
            .key = Qt::Key_G,
            .icon = "rectangle",
            .tip = strokeTip(),
            .group = ToolGroup::Tiles,
            .make = toolFactory<TileTool>(TileTool::Kind::Rectangle),
            .usesGlyph = true};
}

ToolSpec describeTool(ToolTag<ToolKind::Fill>) {
    return {.text = Text::tr("&Fill"),
            .key = Qt::Key_F,
            .icon = "fill",
            .tip = Text::tr("Click to fill all like cells that are joined."),
            .group = ToolGroup::Tiles,
            .make = toolFactory<TileTool>(TileTool::Kind::Fill),
            .usesGlyph = true};
}

ToolSpec describeTool(ToolTag<ToolKind::Erase>) {
    return {.text = Text::tr("&Erase"),
            .key = Qt::Key_E,
            .icon = "erase",
            .tip = Text::tr("Shift drags a line, Ctrl+Shift a rectangle."),
            .group = ToolGroup::Tiles,
            .make = toolFactory<TileTool>(TileTool::Kind::Erase)};
}

ToolSpec describeTool(ToolTag<ToolKind::Pick>) {
    return {.text = Text::tr("P&ick a tile"),
            .key = Qt::Key_I,
            .icon = "pick",
            .tip = Text::tr("Click a cell to paint with its type."),
            .group = ToolGroup::Tiles,
            .make = toolFactory<TileTool>(TileTool::Kind::Pick)};
}

} // namespace graze::ui
