#pragma once

#include "common/action.h"

namespace graze::ui {

/// The keys, the recorders for games, and the version.
class HelpActions {
public:
    explicit HelpActions(QWidget* window);

    Action keys;
    Action saveJavaScriptRecorder;
    Action saveLuaRecorder;
    Action savePythonRecorder;
    Action saveGodotRecorder;
    Action about;
};

} // namespace graze::ui
