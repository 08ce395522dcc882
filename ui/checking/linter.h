#pragma once

#include "analysis/lint/lint.h"
#include "common/job.h"
#include "workbench/scene_editor.h"

#include <QCoreApplication>
#include <QTimer>

namespace graze::ui {

class ProblemsPanel;

/// Lints the scene after each edit, and lists what it finds in the problems panel.
class Linter : public QObject {
    Q_DECLARE_TR_FUNCTIONS(Linter)

public:
    Linter(const Document& document, SceneEditor& editor, Notices& notices, Jobs& jobs, ProblemsPanel& problems);

private:
    void check();
    void list(const std::vector<LintFinding>& findings, bool cancelled = false);
    void apply(const LintFix& fix);

    const Document& m_document;
    SceneEditor& m_editor;
    Notices& m_notices;
    ProblemsPanel& m_problems;
    QTimer m_delay;
    Job m_job;
};

} // namespace graze::ui
