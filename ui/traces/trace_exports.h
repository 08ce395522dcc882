#pragma once

#include "traces/trace_viewer.h"
#include "workbench/notices.h"

#include <QCoreApplication>

namespace graze::ui {

/// Asks where to save a trace, which is never over the one on show. Empty if the user gives up.
[[nodiscard]] QString askForTracePath(const QString& title, const QString& path, const TraceViewer& traces,
                                      QWidget* window);

/// Makes files and scenes of the trace on show. Each asks for what it needs.
class TraceExports {
    Q_DECLARE_TR_FUNCTIONS(TraceExports)

public:
    TraceExports(const TraceViewer& traces, const Debugger& debugger, SceneFiles& files, Jobs& jobs, Notices& notices,
                 QWidget* window)
        : m_traces(traces),
          m_debugger(debugger),
          m_files(files),
          m_notices(notices),
          m_window(window),
          m_saving(jobs) {}

    /// All of it: a pipe's is otherwise lost with the window.
    void saveCopy();

    /// Begins a scene from the level of the tick on show.
    void openAsLevel();

private:
    const TraceViewer& m_traces;
    const Debugger& m_debugger;
    SceneFiles& m_files;
    Notices& m_notices;
    QWidget* m_window;
    Job m_saving;
};

} // namespace graze::ui
