#pragma once

#include "analysis/lint/lint.h"
#include "window/editor.h"

namespace graze::ui {

class ProblemsPanel;

/// Lints the scene after each edit, and lists what it finds in the problems panel.
class Linter : public QObject {
    Q_OBJECT

public:
    Linter(Editor& editor, ProblemsPanel& problems);

private:
    void check();
    void list(const std::vector<LintFinding>& findings, bool cancelled = false);
    void apply(const LintFix& fix);

    Editor& m_editor;
    ProblemsPanel& m_problems;
    QTimer m_delay;
    Job m_job;
};

} // namespace graze::ui
