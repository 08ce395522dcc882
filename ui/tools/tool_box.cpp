#include "tools/tool_box.h"

#include "canvas/labels.h"
#include "canvas/picking.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "tools/select_tool.h"
#include "tools/tile_tool.h"

#include <QKeyEvent>

namespace graze::ui {

ToolBox::ToolBox(Document& document, const Camera& camera) : m_bench{document, camera} {
    m_bench.complain = [this](const QString& text) { emit complained(text); };
    m_bench.pickGlyph = [this](Glyph glyph) { chooseGlyph(glyph); };
    m_tools.push_back(std::make_unique<SelectTool>(m_bench));
    for (const ShapeKind kind : {ShapeKind::Rect, ShapeKind::Circle, ShapeKind::Spike}) {
        m_tools.push_back(std::make_unique<ShapeTool>(m_bench, kind));
    }
    for (const auto kind : {TileTool::Kind::Brush, TileTool::Kind::Erase, TileTool::Kind::Fill}) {
        m_tools.push_back(std::make_unique<TileTool>(m_bench, kind));
    }
    m_tools.push_back(std::make_unique<ThingTool>(m_bench, [this] { choose(ToolKind::Select); }));

    connect(&document, &Document::interrupted, this, [this] { m_dragging = false; });
    connect(&document, &Document::wasReset, this, [this] { choose(ToolKind::Select); });
    connect(&document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        m_hint.clear();
        if (change.tileTypes) {
            m_bench.glyph = '#'; // The one in hand may be gone.
        }
    });
}

void ToolBox::choose(ToolKind kind) {
    letGo();
    m_current = kind;
    emit chosen();
}

void ToolBox::chooseGlyph(Glyph glyph) {
    m_bench.glyph = glyph;
    choose(m_current == ToolKind::Fill ? ToolKind::Fill : ToolKind::Brush);
}

void ToolBox::chooseThing(const ReadyMade& thing) {
    static_cast<ThingTool&>(*m_tools.back()).setThing(thing);
    choose(ToolKind::Thing);
}

void ToolBox::press(const PointerEvent& event) {
    m_pointer = event;
    m_dragging = tool().press(event);
}

void ToolBox::move(const PointerEvent& event) {
    m_pointer = event;
    if (m_dragging) {
        tool().drag(event);
    }
}

void ToolBox::release(const PointerEvent& event) {
    if (std::exchange(m_dragging, false)) {
        tool().release(event);
    }
}

void ToolBox::letGo() {
    m_dragging = false;
    m_bench.document.cancelGesture();
}

void ToolBox::leave() {
    if (!m_dragging) {
        m_pointer.reset();
    }
}

/// Each press takes back one thing: the gesture, then the tool, then the selection.
void ToolBox::escape() {
    if (m_dragging) {
        letGo();
    } else if (m_current != ToolKind::Select) {
        choose(ToolKind::Select);
    } else {
        m_bench.document.select({});
    }
}

void ToolBox::nudge(Vec2 way, bool byCell) {
    const Vec2 step = byCell ? m_bench.gridLayer().cellSize : Vec2{1, 1};
    const auto move = [&](Draft& draft) { moveSelection(draft, {way.x * step.x, way.y * step.y}); };
    if (const std::optional<Problem> problem = m_bench.document.edit(tr("Nudge"), move, true)) {
        emit complained(toQt(problem->cause));
    }
}

bool ToolBox::key(const QKeyEvent& event) {
    if (event.type() != QEvent::KeyPress) {
        return false;
    }
    const bool byCell = event.modifiers().testFlag(Qt::ShiftModifier);
    switch (event.key()) {
    case Qt::Key_Escape: escape(); break;
    case Qt::Key_Left: nudge(leftward, byCell); break;
    case Qt::Key_Right: nudge(rightward, byCell); break;
    case Qt::Key_Up: nudge(upward, byCell); break;
    case Qt::Key_Down: nudge(downward, byCell); break;
    default: return false;
    }
    return true;
}

Qt::CursorShape ToolBox::cursor() const {
    return m_pointer ? tool().cursor(*m_pointer) : Qt::ArrowCursor;
}

void ToolBox::paint(QPainter& painter) {
    paintSelection(painter, m_bench.camera, m_bench.document, nullptr);
    tool().paint(painter, m_pointer, m_dragging);
    if (!m_hint.isEmpty()) {
        Labels(painter, {{0, 0}, toQt(m_bench.camera.screen)}).addBanner(m_hint, Theme::current().text);
    }
}

} // namespace graze::ui
