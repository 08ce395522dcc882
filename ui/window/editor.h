#pragma once

#include "audio/beeper.h"
#include "canvas/canvas.h"
#include "debugger/run_mode.h"
#include "tools/tool_box.h"
#include "window/follow_camera.h"
#include "window/recovery.h"

namespace graze::ui {

/// The working parts behind one window, wired to each other. Menus, bars and panels are all views of these.
class Editor : public QObject {
    Q_OBJECT

public:
    /// The canvas becomes a child of `window`, which must destroy it before this.
    explicit Editor(QWidget* window);

    Document document;
    Debugger debugger; ///< Before all views, so that an edit has ended the run by the time they hear of it.
    Canvas& canvas;
    ToolBox tools;
    RunMode runMode;
    SceneFiles files;
    Recovery recovery;
    FollowCamera camera;
    Beeper beeper;

    /// Makes an edit, or says why it cannot be made.
    void edit(const QString& name, const std::function<void(Draft&)>& change);

signals:
    /// Something that the user should read, and that needs no answer.
    void noticed(const QString& text);

private:
    void showMode();
    void showFrame();
};

} // namespace graze::ui
