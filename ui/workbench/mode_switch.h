#pragma once

#include <QObject>

namespace graze::ui {

class Canvas;
class CanvasMode;
class Debugger;
class ToolBox;

/// Gives the canvas to the tools while editing, and to `runMode` during a run. Playing puts a drawing tool down, and
/// taking one up pauses.
class ModeSwitch : public QObject {
public:
    ModeSwitch(Debugger& debugger, Canvas& canvas, ToolBox& tools, CanvasMode& runMode);

private:
    void followDebugger();
    void followTool();

    Debugger& m_debugger;
    Canvas& m_canvas;
    ToolBox& m_tools;
    CanvasMode& m_runMode;
    bool m_wasEditing = true;
};

} // namespace graze::ui
