#include "workbench/actions/edit_actions.h"

#include "canvas/picking.h"
#include "document/clipping.h"
#include "document/object_edits.h"
#include "document/tile_type_edits.h"
#include "model/limits.h"
#include "workbench/scene_editor.h"

namespace graze::ui {
namespace {

/// The action's text names the undo entry.
Action editAction(SceneEditor& editor, const ActionSpec& spec, const std::function<void(Draft&)>& change) {
    return {spec, [&editor, change, name = QString(spec.text).remove('&')] { editor.edit(name, change); }};
}

void reorder(const Document& document, SceneEditor& editor, Notices& notices, int by) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the edit changes the selection.
    const Selection before = document.selection();
    editor.edit(by < 0 ? EditActions::tr("Move earlier") : EditActions::tr("Move later"),
                [by](Draft& draft) { reorderSelection(draft, by); });
    if (document.selection() == before) {
        notices.warn(by < 0 ? EditActions::tr("That is first already.") : EditActions::tr("That is last already."));
    }
}

void selectEverything(Document& document) {
    document.select({objectsIn(*document.level(), nullptr, Box::at({}).grown(4 * limits::coordinate))});
}

void duplicateByOneCell(const Document& document, SceneEditor& editor) {
    editor.editOnWorker(EditActions::tr("Duplicate"),
                        [shift = document.gridLayer().cellSize](Draft& draft) { duplicateSelection(draft, shift); });
}

} // namespace

EditActions::EditActions(Document& document, SceneEditor& editor, Notices& notices)
    // In the middle of a gesture, undo takes back that alone.
    : undo({tr("&Undo"), {QKeySequence::Undo}, "undo"},
           [&document] { document.hasGesture() ? document.cancelGesture() : document.history().undo(); }),
      redo({tr("&Redo"), {QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")}, "redo"},
           [&document] { document.history().redo(); }),
      selectAll({tr("Select &all"), {QKeySequence::SelectAll}}, [&document] { selectEverything(document); }),
      selectNone({tr("Select &none"), {QKeySequence("Ctrl+Shift+A")}}, [&document] { document.select({}); }),
      duplicate({tr("D&uplicate"), {QKeySequence("Ctrl+D")}},
                [&document, &editor] { duplicateByOneCell(document, editor); }),
      remove({tr("&Delete"), {QKeySequence::Delete, QKeySequence("Backspace")}, "delete"},
             [this] { removeSelection(); }),
      moveEarlier(
          {tr("Move &earlier"), {QKeySequence("Ctrl+Up")}, "up", tr("Earlier things move first, and are drawn below.")},
          [&] { reorder(document, editor, notices, -1); }),
      moveLater(
          {tr("Move &later"), {QKeySequence("Ctrl+Down")}, "down", tr("Later things move last, and are drawn above.")},
          [&] { reorder(document, editor, notices, 1); }),
      addLayer(editAction(editor, {tr("Add a tile la&yer"), {}, "add"}, ui::addLayer)),
      addHurtbox(editAction(editor, {tr("Add a &hurtbox")}, addHurtboxes)),
      addToPalette(
          ActionSpec{tr("Add to the pa&lette"), {}, nullptr, tr("Keep the selection, to place it again in any level")}),
      m_document(document),
      m_editor(editor),
      m_notices(notices) {
    connect(&document.history(), &QUndoStack::indexChanged, this, &EditActions::followHistory);
    connect(&document, &Document::sceneChanged, this, &EditActions::followSelection);
    connect(&document, &Document::selectionChanged, this, &EditActions::followSelection);
    connect(&document, &Document::isTraceChanged, this, &EditActions::followSelection);
    followHistory();
    followSelection();
}

/// Painting with a tile type selects it, so Delete may remove one by surprise. That gets a warning.
void EditActions::removeSelection() {
    const Glyph glyph = m_document.selection().tileType;
    const QString name = toQt(tileNameOf(m_document.scene(), glyph));
    m_editor.editOnWorker(tr("Delete"), deleteSelection);
    if (glyph != emptyGlyph) {
        const QString form = tileTypeOf(m_document.scene(), glyph)
                                 ? tr("The tile type %1 is the built-in one again. Ctrl+Z takes that back.")
                                 : tr("Deleted the tile type %1 with all its cells. Ctrl+Z takes that back.");
        m_notices.warn(form.arg(name));
    }
}

void EditActions::followHistory() {
    const QUndoStack& history = m_document.history();
    enableIf({&undo}, history.canUndo(), tr("There is nothing to undo."));
    enableIf({&redo}, history.canRedo(), tr("There is nothing to redo."));
    undo.setText(tr("&Undo %1").arg(history.undoText().toLower()));
    redo.setText(tr("&Redo %1").arg(history.redoText().toLower()));
}

void EditActions::followSelection() {
    enableIf({&addLayer}, !m_document.isTrace(), traceIsReadOnly());
    if (m_document.isTrace()) {
        setObstacle({&duplicate, &remove, &addHurtbox, &addToPalette, &moveEarlier, &moveLater}, traceIsReadOnly());
        return;
    }
    const Scene& scene = m_document.scene();
    const Selection& selection = m_document.selection();
    const bool listed = !selection.objects.empty() || selection.layer >= 0;
    enableIf({&duplicate}, !selection.objects.empty(),
             tr("Select an object to duplicate. Cells are copied with Ctrl+C."));
    if (selection.hasCells() && scene.layers[selection.layer].locked) {
        setObstacle({&remove}, tr("This layer is locked. Click its lock in the Scene panel."));
    } else {
        enableIf({&remove}, listed || isOwnTileType(scene, selection.tileType),
                 selection.tileType != emptyGlyph ? tr("A built-in tile type cannot be deleted.")
                                                  : tr("Select something to delete."));
    }
    enableIf({&addToPalette}, !selection.objects.empty() || selection.hasCells(),
             tr("Select the objects or cells to keep."));
    const auto lacksHurtbox = [&](int index) {
        return isPlayer(kindOf(scene.objects[index].motion)) && !scene.objects[index].hurtbox;
    };
    enableIf({&addHurtbox}, std::ranges::any_of(selection.objects, lacksHurtbox),
             tr("Select a player that has no hurtbox yet."));
    enableIf({&moveEarlier, &moveLater}, listed, tr("Select an object or a layer to move in the list."));
}

} // namespace graze::ui
