#include "checking/linter.h"

#include "panels/run/problems_panel.h"

namespace graze::ui {
namespace {

constexpr int mostOfAKind = 1000;

} // namespace

Linter::Linter(const Document& document, SceneEditor& editor, Notices& notices, Jobs& jobs, ProblemsPanel& problems)
    : QObject(&problems),
      m_document(document),
      m_editor(editor),
      m_notices(notices),
      m_problems(problems),
      m_job(jobs) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(120);
    connect(&m_delay, &QTimer::timeout, this, &Linter::check);
    connect(&document, &Document::wasReset, this, [this] { list({}); });
    connect(&document, &Document::sceneChanged, this, [this](const SceneChange& change) {
        if (change.affectsRuns()) {
            m_job.drop();
            m_delay.start();
        }
    });
}

void Linter::check() {
    if (m_document.hasGesture()) {
        m_delay.start(); // What a gesture previews may be invalid.
    } else if (m_document.isTrace()) {
        list({}); // The scene of a trace changes from tick to tick, and cannot be edited.
    } else {
        m_job.start(
            tr("Checking the level"),
            [level = m_document.level()](const Progress& progress) { return lint(*level, progress); },
            [this](const std::vector<LintFinding>& findings) { list(findings, m_job.wasStopped()); });
    }
}

void Linter::list(const std::vector<LintFinding>& findings, bool cancelled) {
    std::vector<ProblemRow> rows;
    std::map<LintKind, int> counts;
    for (const LintFinding& finding : findings) {
        if (++counts[finding.kind] > mostOfAKind) {
            continue;
        }
        ProblemRow& row =
            rows.emplace_back(ProblemRow{toQt(keyword(finding.kind)), toQt(finding.text), {}, finding.at, finding.ids});
        if (finding.fix) {
            row.fixName = toQt(finding.fix->text);
            row.fix = [this, fix = finding.fix] { apply(*fix); };
        }
    }
    for (const auto& [kind, count] : counts) {
        if (count > mostOfAKind) {
            rows.push_back({.kind = toQt(keyword(kind)),
                            .text = tr("%1 more are not listed.").arg(count - mostOfAKind),
                            .quiet = true});
        }
    }
    if (cancelled) {
        rows.push_back({.text = tr("The check of the level was cancelled, so there may be more."), .quiet = true});
    }
    m_problems.setRows(ProblemsPanel::Lint, std::move(rows));
}

void Linter::apply(const LintFix& fix) {
    Scene fixed = m_document.scene();
    if (!fix.applyTo(fixed)) {
        m_notices.warn(tr("That object has changed since it was checked."));
        return;
    }
    m_editor.edit(toQt(fix.text), [&](Draft& draft) {
        const std::optional<int> object = fixed.objects.find(fix.before.id);
        draft = {fixed, object ? Selection{{*object}} : Selection{}};
    });
}

} // namespace graze::ui
