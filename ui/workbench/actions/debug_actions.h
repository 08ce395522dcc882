#pragma once

#include "common/action.h"

#include <QCoreApplication>

namespace graze::ui {

class Debugger;
class Document;
class Explainer;
class Notices;

/// Breakpoints, asking why, and keeping a run as a take.
class DebugActions {
    Q_DECLARE_TR_FUNCTIONS(DebugActions)

public:
    DebugActions(const Document& document, Debugger& debugger, Explainer& explainer, Notices& notices);

    Toggle breakOnContact;
    Toggle breakOnEnd;
    Action breakOnSelection;
    Action newBreakpoint;
    Action runBackward;
    Action why;
    Action saveTake;
};

} // namespace graze::ui
