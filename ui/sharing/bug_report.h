#pragma once

#include <QString>

namespace graze::ui {

class Debugger;
class Explainer;

/// The file that the run or the trace on show can be had from.
struct ReportedFile {
    QString name;
    bool isAsOnShow = false; ///< If not, the report brings the scene itself.
    int run = 0;             ///< Of a trace with several, from 1.
};

/// The tick on show as Markdown: its contact, findings and steps, and the command that replays it.
[[nodiscard]] QString bugReport(Debugger& debugger, const Explainer& explainer, const ReportedFile& file);

} // namespace graze::ui
