#pragma once

#include "common/action.h"
#include "manual/manual.h"

namespace graze::ui {

/// The manual, the keys, the recorders for games, and the version.
class HelpActions {
public:
    HelpActions(QWidget* window, const Attention& attention);

    Action manual;
    Action contents;
    Action keys;
    Action saveJavaScriptRecorder;
    Action saveLuaRecorder;
    Action savePythonRecorder;
    Action saveGodotRecorder;
    Action about;

private:
    Manual m_manual;
};

} // namespace graze::ui
