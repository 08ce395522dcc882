#pragma once

#include "common/action.h"
#include "traces/trace_exports.h"

#include <QCoreApplication>

namespace graze::ui {

/// What can be done with the trace on show.
class TraceActions {
    Q_DECLARE_TR_FUNCTIONS(TraceActions)

public:
    TraceActions(const Document& document, TraceViewer& traces, std::unique_ptr<TraceExports> exports);

    Action find;
    Action follow;
    Action saveCopy;
    Action openAsLevel;

private:
    std::unique_ptr<TraceExports> m_exports;
};

} // namespace graze::ui
