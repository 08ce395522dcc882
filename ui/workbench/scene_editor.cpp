#include "workbench/scene_editor.h"

#include "common/waiting.h"

namespace graze::ui {

void SceneEditor::edit(const QString& name, const std::function<void(Draft&)>& change) {
    if (const std::optional<Problem> problem = m_document.edit(name, change)) {
        m_notices.warn(toQt(problem->cause));
    }
}

void SceneEditor::editOnWorker(const QString& name, std::function<void(Draft&)> change) {
    m_document.cancelGesture();
    std::optional<Draft> changed =
        waitFor(name, [draft = m_document.draft(), change = std::move(change)](const Progress&) mutable {
            change(draft);
            return std::move(draft);
        });
    if (changed) {
        edit(name, [&](Draft& draft) { draft = std::move(*changed); });
    }
}

} // namespace graze::ui
