#include "workbench/mode_switch.h"

#include "canvas/canvas.h"
#include "debugger/debugger.h"
#include "tools/tool_box.h"

namespace graze::ui {

ModeSwitch::ModeSwitch(Debugger& debugger, Canvas& canvas, ToolBox& tools, CanvasMode& runMode)
    : m_debugger(debugger), m_canvas(canvas), m_tools(tools), m_runMode(runMode) {
    connect(&debugger, &Debugger::modeChanged, this, &ModeSwitch::followDebugger);
    connect(&tools, &ToolBox::chosen, this, &ModeSwitch::followTool);
    followDebugger();
}

void ModeSwitch::followDebugger() {
    if (m_debugger.mode() == Debugger::Mode::Edit) {
        m_wasEditing = true;
        m_canvas.setMode(&m_tools);
        return;
    }
    m_canvas.setMode(&m_runMode);
    if (std::exchange(m_wasEditing, false) || m_debugger.mode() == Debugger::Mode::Playing) {
        m_tools.choose(ToolKind::Select);
    }
}

void ModeSwitch::followTool() {
    if (m_tools.current() != ToolKind::Select && m_debugger.mode() == Debugger::Mode::Playing) {
        m_debugger.pause();
    }
    m_canvas.refresh();
}

} // namespace graze::ui
