#include "canvas/picking.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "model/limits.h"
#include "window/actions.h"

#include <QActionGroup>
#include <QCoreApplication>

// The Edit and Tools menus.

namespace graze::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Menus)
};

void addHistory(QMenu& menu, Document& document) {
    QUndoStack& history = document.history();
    // In the middle of a gesture, undo takes back that alone.
    QAction* undo = addAction(menu, {"undo", Text::tr("&Undo"), {QKeySequence::Undo}, "undo"}, [&document] {
        document.hasGesture() ? document.cancelGesture() : document.history().undo();
    });
    QAction* redo =
        addAction(menu, {"redo", Text::tr("&Redo"), {QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")}, "redo"},
                  [&history] { history.redo(); });
    const auto refresh = [=, &history] {
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(Text::tr("&Undo %1").arg(history.undoText().toLower()));
        redo->setText(Text::tr("&Redo %1").arg(history.redoText().toLower()));
    };
    QObject::connect(&history, &QUndoStack::indexChanged, &menu, refresh);
    refresh();
}

void addSelectionEdits(QMenu& menu, Editor& editor) {
    const auto edit = [&](const ActionSpec& spec, const std::function<void(Draft&)>& change) {
        return addAction(menu, spec,
                         [&editor, change, name = QString(spec.text).remove('&')] { editor.edit(name, change); });
    };
    QAction* duplicate = edit({"duplicate", Text::tr("D&uplicate"), {QKeySequence("Ctrl+D")}}, [&editor](Draft& draft) {
        const int layer = editor.document.activeLayer();
        duplicateSelection(draft, (layer >= 0 ? draft.scene.layers[layer] : Layer{}).cellSize);
    });
    const QList<QAction*> onAnySelection{
        edit({"delete", Text::tr("&Delete"), {QKeySequence::Delete, QKeySequence("Backspace")}, "delete"},
             deleteSelection),
        edit({"earlier",
              Text::tr("Move &earlier"),
              {QKeySequence("Ctrl+Up")},
              "up",
              Text::tr("Earlier things move first, and are drawn below.")},
             [](Draft& draft) { reorderSelection(draft, -1); }),
        edit({"later",
              Text::tr("Move &later"),
              {QKeySequence("Ctrl+Down")},
              "down",
              Text::tr("Later things move last, and are drawn above.")},
             [](Draft& draft) { reorderSelection(draft, 1); })};
    menu.addSeparator();
    edit({"addLayer", Text::tr("Add a tile la&yer"), {}, "add"}, addLayer);

    const auto refresh = [=, &editor] {
        duplicate->setEnabled(!editor.document.selection().objects.empty());
        for (QAction* action : onAnySelection) {
            action->setEnabled(!editor.document.selection().empty());
        }
    };
    QObject::connect(&editor.document, &Document::selectionChanged, &menu, refresh);
    refresh();
}

void addSnapping(QMenu& parent, SnapSettings& settings) {
    QMenu& menu = *parent.addMenu(icon("snap"), Text::tr("S&napping"));
    menu.setObjectName("snapping");
    menu.menuAction()->setToolTip(Text::tr("Snapping\nHold Ctrl while dragging to go without."));
    addSwitch(menu, {"snapGrid", Text::tr("To the &grid")}, true, [&settings](bool on) { settings.grid = on; });
    addSwitch(menu, {"snapPixels", Text::tr("To whole &pixels")}, true, [&settings](bool on) { settings.pixels = on; });
    addSwitch(menu, {"snapNeighbours", Text::tr("To &neighbours and surfaces")}, true,
              [&settings](bool on) { settings.neighbours = on; });
}

} // namespace

void fillEditMenu(QMenu& menu, Editor& editor) {
    Document& document = editor.document;
    addHistory(menu, document);
    menu.addSeparator();
    addAction(menu, {"selectAll", Text::tr("Select &all"), {QKeySequence::SelectAll}}, [&document] {
        document.select({objectsIn(*document.level(), nullptr, Box::at({}).grown(4 * limits::coordinate))});
    });
    addAction(menu, {"selectNone", Text::tr("Select &none"), {QKeySequence("Ctrl+Shift+A")}},
              [&document] { document.select({}); });
    menu.addSeparator();
    addSelectionEdits(menu, editor);
}

void fillToolsMenu(QMenu& menu, Editor& editor) {
    const QString strokes = Text::tr("Shift drags a line, Ctrl+Shift a rectangle.");
    const std::initializer_list<ActionSpec> byKind{
        {"select",
         Text::tr("&Select"),
         {Qt::Key_S},
         "select",
         Text::tr("Click or drag a box to select; Shift adds. Drag to move.")},
        {"rect", Text::tr("&Rect"), {Qt::Key_R}, "rect", Text::tr("Drag from corner to corner; Shift makes a square.")},
        {"circle", Text::tr("&Circle"), {Qt::Key_C}, "circle", Text::tr("Drag from the centre.")},
        {"spike",
         Text::tr("Spi&ke"),
         {Qt::Key_K},
         "spike",
         Text::tr("Click by a surface to stand one on it, or drag from base to tip.")},
        {"brush",
         Text::tr("&Brush"),
         {Qt::Key_B},
         "brush",
         Text::tr("Right-click erases, Alt+click picks. %1").arg(strokes)},
        {"erase", Text::tr("&Erase"), {Qt::Key_E}, "erase", strokes},
        {"fill", Text::tr("&Fill"), {Qt::Key_F}, "fill", Text::tr("Click to fill all like cells that are joined.")}};
    auto* group = new QActionGroup(&menu);
    group->setObjectName("tools");
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const ActionSpec& spec : byKind) {
        const auto kind = static_cast<ToolKind>(group->actions().size());
        group
            ->addAction(addAction(menu, spec,
                                  [&editor, kind] {
                                      editor.tools.choose(kind);
                                      editor.canvas.setFocus();
                                  }))
            ->setCheckable(true);
    }
    const auto showChoice = [group, &editor] {
        const QList<QAction*> actions = group->actions();
        for (int i = 0; i < actions.size(); ++i) {
            actions[i]->setChecked(static_cast<ToolKind>(i) == editor.tools.current());
        }
    };
    QObject::connect(&editor.tools, &ToolBox::chosen, &menu, showChoice);
    showChoice();
    menu.addSeparator();
    addSnapping(menu, editor.tools.snapping());
}

} // namespace graze::ui
