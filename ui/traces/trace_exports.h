#pragma once

#include "formats/trace/stream.h"
#include "traces/trace_viewer.h"
#include "workbench/notices.h"

#include <QCoreApplication>

namespace graze::ui {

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

    /// Some ticks of the run on show, as a trace that stands alone.
    void saveClip();

    /// Begins a scene from the level of the tick on show.
    void openAsLevel();

private:
    [[nodiscard]] std::optional<TickRange> askForTicks() const;
    [[nodiscard]] QString askForPath(const QString& title, const QString& name) const;

    const TraceViewer& m_traces;
    const Debugger& m_debugger;
    SceneFiles& m_files;
    Notices& m_notices;
    QWidget* m_window;
    Job m_saving;
};

} // namespace graze::ui
