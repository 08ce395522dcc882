#include "workbench/actions/clipboard_actions.h"

#include "canvas/canvas.h"
#include "common/waiting.h"
#include "document/clipping.h"
#include "tools/tool_box.h"
#include "workbench/scene_editor.h"

#include <QClipboard>
#include <QGuiApplication>

namespace graze::ui {

ClipboardActions::ClipboardActions(Document& document, SceneEditor& editor, ToolBox& tools, const Canvas& canvas,
                                   Notices& notices, QAction& remove)
    : cut({tr("Cu&t"), {QKeySequence::Cut}},
          [this, &remove] {
              if (copySelection()) {
                  remove.trigger();
              }
          }),
      copy({tr("&Copy"), {QKeySequence::Copy}}, [this] { copySelection(); }),
      paste({tr("&Paste"), {QKeySequence::Paste}}, [this, &canvas] { pasteAt(canvas.pointerPlace()); }),
      m_document(document),
      m_editor(editor),
      m_tools(tools),
      m_notices(notices) {
    connect(&document, &Document::selectionChanged, this, &ClipboardActions::followSelection);
    connect(&document, &Document::isTraceChanged, this, &ClipboardActions::followSelection);
    followSelection();
}

void ClipboardActions::followSelection() {
    const Selection& selection = m_document.selection();
    enableIf({&copy}, !selection.objects.empty() || selection.layer >= 0, tr("Select some objects or cells first."));
    setObstacle({&cut}, m_document.isTrace() ? traceIsReadOnly() : obstacleOf(copy));
}

/// False if the user cancelled it.
bool ClipboardActions::copySelection() {
    const std::optional<QString> text = waitFor(tr("Copying"), [draft = m_document.draft()](const Progress& progress) {
        return toQt(clippingOf(draft, progress).value_or(""));
    });
    if (text) {
        QGuiApplication::clipboard()->setText(*text);
    }
    return text.has_value();
}

void ClipboardActions::pasteAt(Vec2 centre) {
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    const auto read = waitFor(tr("Paste"), [text](const Progress& progress) { return readClipping(text, progress); });
    if (!read) {
        return;
    }
    const Result<Clipping>& clipping = *read;
    if (!clipping) {
        emit foreignTextPasted(text);
    } else if (clipping->objects > 0) {
        m_tools.choose(ToolKind::Select);
        const Vec2 step = m_document.gridLayer().cellSize;
        m_editor.editOnWorker(
            tr("Paste"), [own = *clipping, centre, step](Draft& draft) { pasteObjects(draft, own, centre, step); });
    } else if (clipping->hasCells()) {
        pasteAsStamp(clipping->scene);
    } else {
        warnOfNothingToPaste();
    }
}

void ClipboardActions::pasteAsStamp(const Scene& clipping) {
    m_document.cancelGesture();
    auto pasted = waitFor(tr("Paste"), [scene = m_document.scene(), clipping](const Progress&) mutable {
        Stamp stamp = pasteCells(scene, {clipping});
        return std::pair(std::move(scene), std::move(stamp));
    });
    if (pasted) {
        m_editor.edit(tr("Paste tile types"), [&](Draft& draft) { draft.scene = pasted->first; });
        m_tools.chooseStamp(std::move(pasted->second));
    }
}

void ClipboardActions::warnOfNothingToPaste() {
    m_notices.warn(tr("The clipboard holds no objects or cells, and no grid of numbers. Copy some first."));
}

} // namespace graze::ui
