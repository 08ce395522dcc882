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
      moveEarlier(editAction(
          editor,
          {tr("Move &earlier"), {QKeySequence("Ctrl+Up")}, "up", tr("Earlier things move first, and are drawn below.")},
          [](Draft& draft) { reorderSelection(draft, -1); })),
      moveLater(editAction(
          editor,
          {tr("Move &later"), {QKeySequence("Ctrl+Down")}, "down", tr("Later things move last, and are drawn above.")},
          [](Draft& draft) { reorderSelection(draft, 1); })),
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
    undo.setEnabled(history.canUndo());
    redo.setEnabled(history.canRedo());
    undo.setText(tr("&Undo %1").arg(history.undoText().toLower()));
    redo.setText(tr("&Redo %1").arg(history.redoText().toLower()));
}

void EditActions::followSelection() {
    addLayer.setEnabled(!m_document.isTrace());
    if (m_document.isTrace()) {
        setAllEnabled({&duplicate, &remove, &addHurtbox, &addToPalette, &moveEarlier, &moveLater}, false);
        return;
    }
    const Scene& scene = m_document.scene();
    const Selection& selection = m_document.selection();
    const bool listed = !selection.objects.empty() || selection.layer >= 0;
    duplicate.setEnabled(!selection.objects.empty());
    remove.setEnabled(listed ? !selection.hasCells() || !scene.layers[selection.layer].locked
                             : isOwnTileType(scene, selection.tileType));
    addToPalette.setEnabled(!selection.objects.empty() || selection.hasCells());
    addHurtbox.setEnabled(std::ranges::any_of(selection.objects, [&](int index) {
        return isPlayer(kindOf(scene.objects[index].motion)) && !scene.objects[index].hurtbox;
    }));
    setAllEnabled({&moveEarlier, &moveLater}, listed);
}

} // namespace graze::ui
