#include "traces/trace_actions.h"

namespace graze::ui {

TraceActions::TraceActions(const Document& document, TraceViewer& traces, std::unique_ptr<TraceExports> exports)
    : find({tr("F&ind ticks by a query"), {QKeySequence("Ctrl+F")}}),
      follow({tr("&Follow the trace as it grows")}, [&traces] { traces.setFollowing(!traces.isFollowing()); }),
      saveCopy({tr("Save a c&opy of the trace…")}, [this] { m_exports->saveCopy(); }),
      saveClip({tr("Save a c&lip of the trace…")}, [this] { m_exports->saveClip(); }),
      openAsLevel({tr("Open this tick as a l&evel")}, [this] { m_exports->openAsLevel(); }),
      m_exports(std::move(exports)) {
    follow.setCheckable(true);
    const auto refresh = [this, &document, &traces] {
        follow.setChecked(traces.isFollowing());
        follow.setEnabled(traces.canStopFollowing());
        setAllEnabled({&saveCopy, &saveClip, &openAsLevel}, document.isTrace());
    };
    QObject::connect(&traces, &TraceViewer::changed, &follow, refresh);
    QObject::connect(&document, &Document::isTraceChanged, &follow, refresh);
    refresh();
}

} // namespace graze::ui
