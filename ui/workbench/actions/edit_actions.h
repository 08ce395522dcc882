#pragma once

#include "common/action.h"

#include <QCoreApplication>

namespace graze::ui {

class Document;
class Notices;
class SceneEditor;

/// Undo and redo, selecting, and the edits of what is selected.
class EditActions : public QObject {
    Q_DECLARE_TR_FUNCTIONS(EditActions)

public:
    EditActions(Document& document, SceneEditor& editor, Notices& notices);

    Action undo;
    Action redo;
    Action selectAll;
    Action selectNone;
    Action duplicate;
    Action remove;
    Action moveEarlier;
    Action moveLater;
    Action addLayer;
    Action addHurtbox;
    Action addToPalette; ///< The window connects it.

private:
    void removeSelection();
    void followHistory();
    void followSelection();

    Document& m_document;
    SceneEditor& m_editor;
    Notices& m_notices;
};

} // namespace graze::ui
