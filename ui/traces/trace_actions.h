#pragma once

#include "common/action.h"

#include <QCoreApplication>

namespace graze::ui {

class Document;
class TraceViewer;

/// What can be done with the trace on show.
class TraceActions {
    Q_DECLARE_TR_FUNCTIONS(TraceActions)

public:
    TraceActions(const Document& document, TraceViewer& traces);

    Action follow;
    Action saveCopy;
};

} // namespace graze::ui
