#include "tools/tool_box.h"

#include "canvas/annotations.h"
#include "canvas/penetration.h"
#include "canvas/picking.h"
#include "common/theme.h"
#include "common/waiting.h"
#include "document/object_edits.h"
#include "tools/outline_tool.h"
#include "tools/ruler_tool.h"
#include "tools/select_tool.h"
#include "tools/stamp_tools.h"
#include "tools/tile_tool.h"

#include <QKeyEvent>

#include <set>

namespace graze::ui {

namespace {

Draft withCellsFlipped(Draft draft, Flip way) {
    if (const CellRange block = draft.selection.cells; !block.empty()) {
        TileGrid& cells = draft.scene.layers[draft.selection.layer].cells;
        const Stamp flipped = Stamp::takenFrom(cells, block).flipped(draft.scene, way);
        cells.fill(block, emptyGlyph);
        flipped.printOn(cells, block.first);
    }
    return draft;
}

} // namespace

ToolBox::ToolBox(Document& document, const Camera& camera) : m_bench{document, camera} {
    m_bench.complain = [this](const QString& text) { emit complained(text); };
    m_bench.pickGlyph = [this](Glyph glyph) { chooseGlyph(glyph); };
    m_bench.showMenu = [this](QPointF screen) { emit menuWanted(screen); };
    addTools();
    connect(&document, &Document::interrupted, this, [this] { m_dragging = false; });
    connect(&document, &Document::wasReset, this, [this] { choose(ToolKind::Select); });
    connect(&document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        m_hint.clear();
        if (change.tileTypes) {
            followTileTypes();
        }
    });
}

void ToolBox::addTools() {
    m_tools.push_back(std::make_unique<SelectTool>(m_bench));
    for (const ShapeKind kind : {ShapeKind::Rect, ShapeKind::Circle, ShapeKind::Capsule, ShapeKind::Spike}) {
        m_tools.push_back(std::make_unique<ShapeTool>(m_bench, kind));
    }
    for (const ShapeKind kind : {ShapeKind::Polygon, ShapeKind::Polyline}) {
        m_tools.push_back(std::make_unique<OutlineTool>(m_bench, kind));
    }
    using enum TileTool::Kind;
    for (const auto kind : {Brush, Line, Rectangle, Fill, Erase, Pick}) {
        m_tools.push_back(std::make_unique<TileTool>(m_bench, kind));
    }
    m_tools.push_back(std::make_unique<CellSelectTool>(m_bench));
    m_tools.push_back(std::make_unique<StampTool>(m_bench));
    m_tools.push_back(std::make_unique<RulerTool>(m_bench));
    m_tools.push_back(std::make_unique<ThingTool>(m_bench, [this] {
        choose(ToolKind::Select);
        const std::vector<int>& placed = m_bench.document.selection().objects;
        if (placed.size() == 1 && m_bench.document.scene().objects[placed.front()].isMarker()) {
            emit nameWanted();
        }
    }));
}

/// What is in hand must not outlive its tile type.
void ToolBox::followTileTypes() {
    std::set<Glyph> known;
    for (const TileType& type : allTileTypes(*m_bench.document.scene().tileTypes)) {
        known.insert(type.glyph);
    }
    m_bench.glyph = known.contains(m_bench.glyph) ? m_bench.glyph : U'#';
    m_bench.stamp = m_bench.stamp.translated([&](Glyph glyph) { return known.contains(glyph) ? glyph : emptyGlyph; });
}

void ToolBox::choose(ToolKind kind) {
    letGo();
    tool().forget();
    if (const Selection selection = m_bench.document.selection(); selection.hasCells() && kind != ToolKind::Cells) {
        if (kind == ToolKind::Stamp) {
            m_bench.stamp = Stamp::takenFrom(m_bench.gridLayer().cells, selection.cells);
        }
        m_bench.document.select({});
    }
    m_current = kind;
    emit chosen();
}

void ToolBox::chooseStamp(Stamp stamp) {
    choose(ToolKind::Stamp);
    m_bench.stamp = std::move(stamp);
}

void ToolBox::chooseGlyph(Glyph glyph) {
    m_bench.glyph = glyph;
    choose(usesGlyph() ? m_current : ToolKind::Brush);
}

void ToolBox::flip(Flip way) {
    Document& document = m_bench.document;
    if (m_current == ToolKind::Stamp) {
        const auto mirror = [stamp = m_bench.stamp, scene = document.scene(), way](const Progress&) {
            return stamp.flipped(scene, way);
        };
        if (std::optional<Stamp> flipped = waitFor(tr("Flip cells"), mirror)) {
            chooseStamp(std::move(*flipped));
        }
    } else if (usesGlyph()) {
        const Glyph before = m_bench.glyph;
        chooseGlyph(mirroredGlyph(document.scene(), before, way));
        if (m_bench.glyph == before) {
            emit complained(tr("No other tile type is this one's mirror image. Add one with \"new\" in the palette."));
        }
    } else if (!document.selection().hasCells()) {
        emit complained(tr("There is nothing to flip. Select some cells (M), or take up a stamp or a slope."));
    } else if (m_bench.canPaint()) {
        letGo();
        const auto mirror = [draft = document.draft(), way](const Progress&) { return withCellsFlipped(draft, way); };
        if (const std::optional<Draft> flipped = waitFor(tr("Flip cells"), mirror)) {
            document.edit(tr("Flip cells"), [&](Draft& draft) { draft = *flipped; });
        }
    }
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
    if (m_dragging || tool().isUnfinished()) {
        letGo();
        tool().forget();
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
    if (tool().isUnfinished() && tool().key(event.matches(QKeySequence::Undo) ? Qt::Key_Backspace : event.key())) {
        return true;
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

bool ToolBox::claims(const QKeyEvent& event) const {
    return tool().isUnfinished() && (event.key() == Qt::Key_Backspace || event.matches(QKeySequence::Undo));
}

Qt::CursorShape ToolBox::cursor() const {
    return m_pointer ? tool().cursor(*m_pointer) : Qt::ArrowCursor;
}

void ToolBox::paint(QPainter& painter, bool withBanner) {
    const Document& document = m_bench.document;
    Labels labels(painter, {{0, 0}, toQt(m_bench.camera.screen)});
    if (withBanner && !m_hint.isEmpty()) {
        labels.addBanner(m_hint, Theme::current().text);
    }
    addMarkerNames(painter, labels, m_bench.camera, *document.level());
    if (document.hasGesture() && m_current != ToolKind::Stamp && !usesGlyph() && m_current != ToolKind::Erase) {
        paintOverlapsOf(painter, labels, m_bench.camera, *document.level(), document.selection().objects);
    }
    m_jumpArcs.paint(painter, labels, m_bench, m_pointer);
    paintSelection(painter, m_bench.camera, document, nullptr);
    paintTool(painter, labels);
    m_labels = labels.placed();
}

} // namespace graze::ui
