#pragma once

class QWidget;

namespace graze::ui {

class Debugger;
class Notices;
class SceneFiles;
class TraceViewer;

/// Asks for some ticks of the run or the trace on show, and saves them as a trace that stands alone.
void saveClip(const Debugger& debugger, const TraceViewer& traces, const SceneFiles& files, Notices& notices,
              QWidget* window);

} // namespace graze::ui
