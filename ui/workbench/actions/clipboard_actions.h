#pragma once

#include "common/action.h"
#include "model/scene.h"

namespace graze::ui {

class Canvas;
class Document;
class Notices;
class SceneEditor;
class ToolBox;

/// Cut, copy and paste.
class ClipboardActions : public QObject {
    Q_OBJECT

public:
    /// A cut is a copy, and then `remove`.
    ClipboardActions(Document& document, SceneEditor& editor, ToolBox& tools, const Canvas& canvas, Notices& notices,
                     QAction& remove);

    /// Takes up the first layer of `clipping` as a stamp, and adds the tile types that it needs.
    void pasteAsStamp(const core::Scene& clipping);
    void warnOfNothingToPaste();

    Action cut;
    Action copy;
    Action paste;

signals:
    /// The clipboard holds text that Graze did not copy. It may still be something to import.
    void foreignTextPasted(const std::string& text);

private:
    bool copySelection();
    void pasteAt(Vec2 centre);
    void followSelection();

    Document& m_document;
    SceneEditor& m_editor;
    ToolBox& m_tools;
    Notices& m_notices;
};

} // namespace graze::ui
