#pragma once

#include "audio/beeper.h"
#include "canvas/canvas.h"
#include "debugger/input_edits.h"
#include "debugger/run_mode.h"
#include "debugger/take_checker.h"
#include "tools/tool_box.h"
#include "traces/trace_viewer.h"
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
    Jobs jobs;
    Debugger debugger; ///< Before all views, so that an edit has redone the run by the time they hear of it.
    Explainer explainer;
    InputEdits inputEdits;
    GhostKeeper ghosts;
    TakeChecker takes;
    Canvas& canvas;
    ToolBox tools;
    RunMode runMode;
    SceneFiles files;
    TraceViewer traces;
    Recovery recovery;
    FollowCamera camera;
    Beeper beeper;

    /// Makes an edit, or says why it cannot be made.
    void edit(const QString& name, const std::function<void(Draft&)>& change);

    /// The same for a change that may take long, so that the user can cancel it. It must own all that it uses.
    void editAtLength(const QString& name, std::function<void(Draft&)> change);

    /// Runs the scene as it is drawn with these inputs, paused at `tick`. Undo brings back those of the run that was
    /// on.
    void replay(InputTrack inputs, Tick tick);

    /// The body that questions are about: the selected one, else the first player, else the first bouncer; never
    /// `except`.
    [[nodiscard]] std::optional<int> hero(int except = -1) const;

signals:
    /// Something that the user should read, and that needs no answer.
    void noticed(const QString& text);

    /// Plain news of what was just done.
    void reported(const QString& text);

private:
    void connectRun();
    void connectNotices();
    void showMode();
    void lookInto(const Box& region);
    void showFrame();

    bool m_wasEditing = true;
    std::optional<Camera> m_outsideView; ///< To go back to on leaving a tick.
};

} // namespace graze::ui
