#include "traces/trace_actions.h"

namespace graze::ui {

TraceActions::TraceActions(const Document& document, TraceViewer& traces, std::unique_ptr<TraceExports> exports)
    : find({tr("F&ind ticks by a query"), {QKeySequence("Ctrl+F")}}),
      follow({tr("&Follow the trace as it grows")}, [&traces] { traces.setFollowing(!traces.isFollowing()); }),
      saveCopy({tr("Save a c&opy of the trace…")}, [this] { m_exports->saveCopy(); }),
      openAsLevel({tr("Open this tick as a l&evel")}, [this] { m_exports->openAsLevel(); }),
      m_exports(std::move(exports)) {
    follow.setCheckable(true);
    const auto refresh = [this, &document, &traces] {
        follow.setChecked(traces.isFollowing());
        const QString noTrace = tr("This is for a game's trace. Open one first.");
        enableIf({&follow}, traces.canStopFollowing(),
                 document.isTrace() ? tr("Only a trace in a file can be followed or left.") : noTrace);
        enableIf({&saveCopy, &openAsLevel}, document.isTrace(), noTrace);
    };
    QObject::connect(&traces, &TraceViewer::changed, &follow, refresh);
    QObject::connect(&document, &Document::isTraceChanged, &follow, refresh);
    refresh();
}

} // namespace graze::ui
