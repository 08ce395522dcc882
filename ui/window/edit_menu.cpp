#include "canvas/picking.h"
#include "common/waiting.h"
#include "document/clipping.h"
#include "document/object_edits.h"
#include "document/tile_type_edits.h"
#include "model/limits.h"
#include "window/actions.h"
#include "window/source_menu.h"

#include <QClipboard>
#include <QGuiApplication>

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

/// A tile type is selected just by painting with it, so its going must not pass unseen.
void deleteAndTell(Editor& editor) {
    const Glyph glyph = editor.document.selection().tileType;
    const QString name = toQt(tileNameOf(editor.document.scene(), glyph));
    editor.editAtLength(Text::tr("Delete"), deleteSelection);
    if (glyph != emptyGlyph) {
        const QString form = tileTypeOf(editor.document.scene(), glyph)
                                 ? Text::tr("The tile type %1 is the built-in one again. Ctrl+Z takes that back.")
                                 : Text::tr("Deleted the tile type %1 with all its cells. Ctrl+Z takes that back.");
        emit editor.noticed(form.arg(name));
    }
}

void addSelectionEdits(QMenu& menu, Editor& editor) {
    const auto edit = [&](const ActionSpec& spec, const std::function<void(Draft&)>& change) {
        return addAction(menu, spec,
                         [&editor, change, name = QString(spec.text).remove('&')] { editor.edit(name, change); });
    };
    QAction* duplicate = addAction(menu, {"duplicate", Text::tr("D&uplicate"), {QKeySequence("Ctrl+D")}}, [&editor] {
        editor.editAtLength(Text::tr("Duplicate"), [shift = editor.document.gridLayer().cellSize](Draft& draft) {
            duplicateSelection(draft, shift);
        });
    });
    QAction* remove =
        addAction(menu, {"delete", Text::tr("&Delete"), {QKeySequence::Delete, QKeySequence("Backspace")}, "delete"},
                  [&editor] { deleteAndTell(editor); });
    menu.addSeparator();
    const QList<QAction*> reorders{edit({"earlier",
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
    QAction* hurtbox = edit({"addHurtbox", Text::tr("Add a &hurtbox")}, addHurtboxes);

    const auto refresh = [=, &editor] {
        const Scene& scene = editor.document.scene();
        const Selection& selection = editor.document.selection();
        const bool listed = !selection.objects.empty() || selection.layer >= 0;
        duplicate->setEnabled(!selection.objects.empty());
        remove->setEnabled(listed ? !selection.hasCells() || !scene.layers[selection.layer].locked
                                  : isOwnTileType(scene, selection.tileType));
        hurtbox->setEnabled(std::ranges::any_of(selection.objects, [&](int index) {
            return isPlayer(kindOf(scene.objects[index].motion)) && !scene.objects[index].hurtbox;
        }));
        for (QAction* action : reorders) {
            action->setEnabled(listed);
        }
    };
    QObject::connect(&editor.document, &Document::sceneChanged, &menu, refresh);
    QObject::connect(&editor.document, &Document::selectionChanged, &menu, refresh);
    refresh();
}

/// Says whether the clipboard has it now.
bool copy(const Document& document) {
    const std::optional<QString> text =
        waitFor(Text::tr("Copying"), [draft = document.draft()](const Progress& progress) {
            return toQt(clippingOf(draft, progress).value_or(""));
        });
    if (text) {
        QGuiApplication::clipboard()->setText(*text);
    }
    return text.has_value();
}

void paste(Editor& editor) {
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    const Vec2 centre = editor.canvas.pointerPlace();
    const auto read =
        waitFor(Text::tr("Paste"), [text](const Progress& progress) { return readClipping(text, progress); });
    if (!read) {
        return;
    }
    const Result<Clipping>& clipping = *read;
    if (clipping && clipping->objects > 0) {
        editor.tools.choose(ToolKind::Select);
        editor.editAtLength(Text::tr("Paste"), [own = *clipping, centre, step = editor.document.gridLayer().cellSize](
                                                   Draft& draft) { pasteObjects(draft, own, centre, step); });
    } else if (clipping && clipping->hasCells()) {
        pasteAsStamp(editor, clipping->scene);
    } else if (clipping || !pasteGrid(editor, text)) {
        emit editor.noticed(
            Text::tr("The clipboard holds no objects or cells, and no grid of numbers. Copy some first."));
    }
}

void addClipboard(QMenu& menu, Editor& editor) {
    const QList<QAction*> takers{
        addAction(menu, {"cut", Text::tr("Cu&t"), {QKeySequence::Cut}},
                  [&menu, &editor] {
                      if (copy(editor.document)) {
                          menu.findChild<QAction*>("delete")->trigger();
                      }
                  }),
        addAction(menu, {"copy", Text::tr("&Copy"), {QKeySequence::Copy}}, [&editor] { copy(editor.document); })};
    addAction(menu, {"paste", Text::tr("&Paste"), {QKeySequence::Paste}}, [&editor] { paste(editor); });
    const auto refresh = [takers, &editor] {
        const Selection& selection = editor.document.selection();
        for (QAction* action : takers) {
            action->setEnabled(!selection.objects.empty() || selection.layer >= 0);
        }
    };
    QObject::connect(&editor.document, &Document::selectionChanged, &menu, refresh);
    refresh();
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
    addClipboard(menu, editor);
    addSelectionEdits(menu, editor);
}

} // namespace graze::ui
