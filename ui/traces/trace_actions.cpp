#include "traces/trace_actions.h"

#include "traces/trace_viewer.h"

namespace graze::ui {

TraceActions::TraceActions(const Document& document, TraceViewer& traces)
    : follow({tr("&Follow the trace as it grows")}, [&traces] { traces.setFollowing(!traces.isFollowing()); }),
      saveCopy({tr("Save a c&opy of the trace…")}, [&traces] { traces.saveCopy(); }) {
    follow.setCheckable(true);
    const auto refresh = [this, &document, &traces] {
        follow.setChecked(traces.isFollowing());
        follow.setEnabled(traces.canStopFollowing());
        saveCopy.setEnabled(document.isTrace());
    };
    QObject::connect(&traces, &TraceViewer::changed, &follow, refresh);
    QObject::connect(&document, &Document::isTraceChanged, &follow, refresh);
    refresh();
}

} // namespace graze::ui
