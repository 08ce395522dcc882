#include "tools/tool_box.h"

#include "canvas/painting/annotations.h"
#include "canvas/painting/penetration.h"
#include "common/theme.h"
#include "common/waiting.h"
#include "document/object_edits.h"
#include "formats/picture/picture_tile.h"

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

QString noMirrorOf(const Scene& scene, Glyph glyph) {
    const QString name = toQt(tileNameOf(scene, glyph));
    return isPictureGlyph(glyph)
               ? ToolBox::tr("The tile %1 has no mirror image yet. Take it up with the brush, and flip that.").arg(name)
               : ToolBox::tr("No tile type is the mirror image of %1. Add one with \"new\" in the palette.").arg(name);
}

/// Empty if each of its tile types has a mirror image.
QString whyNotAllFlip(const Scene& scene, const Stamp& stamp, Flip way) {
    QString why;
    static_cast<void>(stamp.translated([&](Glyph glyph) {
        why = why.isEmpty() && lacksMirror(scene, glyph, way) ? noMirrorOf(scene, glyph) : why;
        return glyph;
    }));
    return why.isEmpty() ? why : ToolBox::tr("Some cells kept their shape. %1").arg(why);
}

} // namespace

ToolBox::ToolBox(Document& document, const Camera& camera) : m_context{document, camera} {
    m_context.complain = [this](const QString& text) { emit complained(text); };
    m_context.pickGlyph = [this](Glyph glyph) { chooseGlyph(glyph); };
    m_context.showMenu = [this](QPointF screen) { emit menuWanted(screen); };
    m_context.thingPlaced = [this] { finishPlacing(); };
    for (const ToolKind kind : allTools()) {
        m_tools[kind] = specOf(kind).make(m_context);
    }
    connect(&document, &Document::interrupted, this, [this] { m_dragging = false; });
    connect(&document, &Document::wasReset, this, [this] { choose(ToolKind::Select); });
    connect(&document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        m_hint.clear();
        if (change.tileTypes) {
            followTileTypes();
        }
    });
}

void ToolBox::finishPlacing() {
    choose(ToolKind::Select);
    const std::vector<int>& placed = m_context.document.selection().objects;
    if (placed.size() == 1 && m_context.document.scene().objects[placed.front()].isMarker()) {
        emit nameWanted();
    }
}

/// Drops deleted tile types from the brush and the stamp.
void ToolBox::followTileTypes() {
    std::set<Glyph> known;
    for (const TileType& type : allTileTypes(*m_context.document.scene().tileTypes)) {
        known.insert(type.glyph);
    }
    m_context.glyph = known.contains(m_context.glyph) ? m_context.glyph : U'#';
    m_context.stamp =
        m_context.stamp.translated([&](Glyph glyph) { return known.contains(glyph) ? glyph : emptyGlyph; });
}

void ToolBox::choose(ToolKind kind) {
    letGo();
    tool().discard();
    if (const Selection selection = m_context.document.selection(); selection.hasCells() && kind != ToolKind::Cells) {
        if (kind == ToolKind::Stamp) {
            m_context.stamp = Stamp::takenFrom(m_context.gridLayer().cells, selection.cells);
        }
        m_context.document.select({});
    }
    m_current = kind;
    emit chosen();
}

void ToolBox::chooseStamp(Stamp stamp) {
    choose(ToolKind::Stamp);
    m_context.stamp = std::move(stamp);
}

void ToolBox::chooseGlyph(Glyph glyph) {
    m_context.glyph = glyph;
    choose(usesGlyph() ? m_current : ToolKind::Brush);
}

void ToolBox::flip(Flip way) {
    QString why;
    if (m_current == ToolKind::Stamp) {
        why = flipStamp(way);
    } else if (usesGlyph()) {
        why = flipBrush(way);
    } else if (!m_context.document.selection().hasCells()) {
        why = tr("There is nothing to flip. Select some cells (M), or take up a stamp or a slope.");
    } else if (m_context.canPaint()) {
        why = flipCells(way);
    }
    if (!why.isEmpty()) {
        emit complained(why);
    }
}

QString ToolBox::flipStamp(Flip way) {
    auto flipped =
        waitFor(tr("Flip cells"), [stamp = m_context.stamp, scene = m_context.document.scene(), way](const Progress&) {
            return std::pair(stamp.flipped(scene, way), whyNotAllFlip(scene, stamp, way));
        });
    if (flipped) {
        chooseStamp(std::move(flipped->first));
    }
    return flipped ? flipped->second : QString();
}

QString ToolBox::flipBrush(Flip way) {
    Document& document = m_context.document;
    const Glyph before = m_context.glyph;
    if (isPictureGlyph(before) && mirroredGlyph(document.scene(), before, way) == before) {
        document.edit(tr("Add tile type"), [&](Draft& draft) { addMirroredTile(draft.scene, before, way); });
    }
    chooseGlyph(mirroredGlyph(document.scene(), before, way));
    if (m_context.glyph != before) {
        return {};
    }
    return lacksMirror(document.scene(), before, way)
               ? noMirrorOf(document.scene(), before)
               : tr("The tile type %1 is its own mirror image.").arg(toQt(tileNameOf(document.scene(), before)));
}

QString ToolBox::flipCells(Flip way) {
    letGo();
    const auto flipped = waitFor(tr("Flip cells"), [draft = m_context.document.draft(), way](const Progress&) {
        const Stamp block = Stamp::takenFrom(draft.scene.layers[draft.selection.layer].cells, draft.selection.cells);
        return std::pair(withCellsFlipped(draft, way), whyNotAllFlip(draft.scene, block, way));
    });
    if (flipped) {
        m_context.document.edit(tr("Flip cells"), [&](Draft& draft) { draft = flipped->first; });
    }
    return flipped ? flipped->second : QString();
}

void ToolBox::chooseThing(const ReadyMade& thing) {
    m_context.thing = thing;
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
    m_context.document.cancelGesture();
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
        tool().discard();
    } else if (m_current != ToolKind::Select) {
        choose(ToolKind::Select);
    } else {
        m_context.document.select({});
    }
}

void ToolBox::nudge(Vec2 way, bool byCell) {
    const Vec2 step = byCell ? m_context.gridLayer().cellSize : Vec2{1, 1};
    const auto move = [&](Draft& draft) { moveSelection(draft, {way.x * step.x, way.y * step.y}); };
    if (const std::optional<Problem> problem = m_context.document.edit(tr("Nudge"), move, true)) {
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

Banner ToolBox::banner() const {
    return {m_hint, Theme::current().text};
}

std::vector<OverlaySpec> ToolBox::overlaySpecs() {
    const Document& document = m_context.document;
    const Camera& camera = m_context.camera;
    return {
        {"marker names", Depth::UnderSelection,
         [&](QPainter& painter, Labels& labels) { addMarkerNames(painter, labels, camera, *document.level()); }},
        {"overlaps", Depth::UnderSelection,
         [&](QPainter& painter, Labels& labels) {
             paintOverlapsOf(painter, labels, camera, *document.level(), document.selection().objects);
         },
         [&] { return document.hasGesture() && specOf(m_current).group != ToolGroup::Tiles; }},
        {"jump arcs", Depth::UnderSelection,
         [this](QPainter& painter, Labels& labels) { m_jumpArcs.paint(painter, labels, m_context, m_pointer); }},
        {"tool", Depth::Tool, [this](QPainter& painter, Labels& labels) { paintTool(painter, labels); }},
    };
}

} // namespace graze::ui
