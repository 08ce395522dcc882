#pragma once

#include "document/document.h"
#include "workbench/notices.h"

namespace graze::ui {

/// Edits the document for the user, and says why if an edit is refused.
class SceneEditor {
public:
    SceneEditor(Document& document, Notices& notices) : m_document(document), m_notices(notices) {}

    void edit(const QString& name, const std::function<void(Draft&)>& change);

    /// For a change that may take long. It runs on a worker, so it must own all that it uses, and can be cancelled.
    void editOnWorker(const QString& name, std::function<void(Draft&)> change);

private:
    Document& m_document;
    Notices& m_notices;
};

} // namespace graze::ui
