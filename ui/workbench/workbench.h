#pragma once

#include "audio/beeper.h"
#include "debugger/run_mode.h"
#include "debugger/take_checker.h"
#include "tools/tool_box.h"
#include "workbench/mode_switch.h"
#include "workbench/player_follower.h"
#include "workbench/recovery.h"
#include "workbench/replayer.h"
#include "workbench/run_camera.h"
#include "workbench/scene_editor.h"

namespace graze::ui {

/// Builds the parts behind one window and connects them: the open document with its run, its canvas and its files.
/// Only the window's wiring sees all of it; a panel or an action is handed the parts that it uses.
/// No part relies on being connected before another: `Document` and `Debugger` signal state first, and then views.
class Workbench : public QObject {
public:
    /// The canvas becomes a child of `window`, which must destroy it before this.
    explicit Workbench(QWidget* window);

    /// Closes the run and silences the parts, so that their views can be destroyed one by one.
    void shutDown();

    Notices notices;
    Jobs jobs;
    Beeper beeper;

    Document document;
    SceneEditor editor;
    SceneFiles files;
    PlayerFollower sharedPlayer;
    Recovery recovery;
    TakeChecker takes;

    Debugger debugger;
    Explainer explainer;
    InputEdits inputEdits;
    GhostKeeper ghosts;

    Canvas& canvas;
    ToolBox tools;
    RunMode runMode;
    ModeSwitch modeSwitch;
    RunCamera camera;
    Replayer replayer;

private:
    void connectRun();
    void connectNotices();
};

} // namespace graze::ui
