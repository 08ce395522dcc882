#include "panels/run/takes_panel.h"

#include "common/action.h"
#include "common/list_views.h"
#include "common/theme.h"
#include "panels/run/take_dialog.h"
#include "workbench/replayer.h"
#include "workbench/scene_editor.h"

#include <QEvent>

namespace graze::ui {
namespace {

enum TakeColumn : std::uint8_t { VerdictColumn, NameColumn, OutcomeColumn, TakeColumnCount };

using Verdict = TakeResult::Verdict;

QString textOf(const TakeChecker::Checked& checked) {
    const TakeResult& result = checked.result;
    QStringList parts;
    if (result.passed()) {
        parts << TakesPanel::tr("%1 ticks.").arg(result.ticks);
        parts << (checked.take.expect.empty() ? ""
                                              : TakesPanel::tr("Must: %1.").arg(joined(checked.take.expect, "; ")));
        parts << (checked.take.never.empty() ? "" : TakesPanel::tr("Never: %1.").arg(joined(checked.take.never, "; ")));
    }
    parts << toQt(result.problem.message());
    if (checked.partsAt) {
        parts << TakesPanel::tr("Since it last passed, it goes another way from tick %1.").arg(*checked.partsAt);
    }
    for (const Problem& warning : result.warnings) {
        parts << capitalised(toQt(warning.cause));
    }
    parts.removeAll(QString());
    return parts.join(' ');
}

std::string freeName(const std::vector<Take>& takes) {
    for (std::size_t number = takes.size() + 1;; ++number) {
        if (std::string name = TakesPanel::tr("Take %1").arg(number).toStdString();
            std::ranges::count(takes, name, &Take::name) == 0) {
            return name;
        }
    }
}

} // namespace

TakesPanel::TakesPanel(const Document& document, SceneEditor& editor, const TakeChecker& checker, Debugger& debugger,
                       Replayer& replayer, Jobs& jobs, Notices& notices)
    : m_document(document),
      m_editor(editor),
      m_checker(checker),
      m_debugger(debugger),
      m_replayer(replayer),
      m_jobs(jobs),
      m_notices(notices),
      m_hint(listHint()),
      m_table(sentenceTable(TakeColumnCount, OutcomeColumn, tr("Takes"))),
      m_replay(panelAction(*this, tr("Replay"), "play", [this] { load(0) ? m_debugger.playToTheEnd() : void(); })),
      m_edit(panelAction(*this, tr("Edit…"), "edit", [this] { editCurrent(); })) {
    m_hint->setText(tr("A take is a saved run with what it must and must not do. Play, then save the run here: "
                       "every later edit checks it again, and so does graze-cli test."));
    m_table->setObjectName("takes");
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->horizontalHeader()->setMaximumSectionSize(1600);
    layOutList(*this, {m_hint, m_table});

    QAction* save = panelAction(*this, tr("Save run…"), "add", [this] { saveRun(); });
    QAction* remove = panelAction(*this, tr("Delete"), "delete", [this] { removeCurrent(); });
    const QList<QAction*> onCurrent{m_replay, m_edit, remove};
    m_table->addActions(onCurrent);
    deleteKeyTriggers(*m_table, remove);
    m_tools = toolRow({save, m_replay}, {m_edit, remove});
    connect(this, &TakesPanel::currentChanged, this, [this, onCurrent] {
        for (QAction* action : onCurrent) {
            enableIf({action}, currentTake() != nullptr && !m_document.isTrace(),
                     m_document.isTrace() ? traceIsReadOnly() : tr("Pick a take first."));
        }
    });
    connect(&checker, &TakeChecker::changed, this, &TakesPanel::fill);
    connect(m_table, &QTableWidget::currentCellChanged, this, &TakesPanel::currentChanged);
    connect(m_table, &QTableWidget::cellClicked, this, &TakesPanel::goToFailure);
    connect(m_table, &QTableWidget::cellActivated, m_replay, &QAction::trigger);
    fill();
}

void TakesPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        QTimer::singleShot(0, this, &TakesPanel::fill);
    }
    QWidget::changeEvent(event);
}

const Take* TakesPanel::currentTake() const {
    const std::vector<Take>& takes = *m_document.scene().takes;
    const int row = m_table->currentRow();
    return row >= 0 && row < std::ssize(takes) ? &takes[row] : nullptr;
}

void TakesPanel::fill() {
    constexpr int longestName = 40; // letters
    const std::vector<Take>& takes = *m_document.scene().takes;
    const Theme& theme = Theme::current();
    m_table->setRowCount(static_cast<int>(takes.size()));
    for (int row = 0; row < std::ssize(takes); ++row) {
        const TakeChecker::Checked* checked = m_checker.resultOf(takes[row]);
        const Verdict verdict = checked != nullptr ? checked->result.verdict : Verdict::Stopped;
        const std::array words{tr("passes"), tr("FAILS"), tr("ERROR"), tr("unchecked")};
        const std::array colors{legible(passGreen), legible(failRed), legible(failRed), theme.muted};
        setCell(*m_table, row, VerdictColumn, words[static_cast<std::size_t>(verdict)],
                colors[static_cast<std::size_t>(verdict)]);
        const QString name = toQt(takes[row].name);
        setCell(*m_table, row, NameColumn, name.size() > longestName ? name.left(longestName) + "…" : name, theme.text);
        setCell(*m_table, row, OutcomeColumn, checked != nullptr ? textOf(*checked) : QString(),
                verdict == Verdict::Passed ? theme.muted : theme.text);
    }
    if (m_table->currentRow() < 0 && !takes.empty()) {
        m_table->setCurrentCell(0, NameColumn);
    }
    m_hint->setVisible(takes.empty());
    emit currentChanged();
}

bool TakesPanel::load(Tick tick) {
    const Take* take = currentTake();
    Result<InputTrack> inputs = take != nullptr ? parseInputLines(take->inputs) : failure({}, {});
    if (!inputs || m_document.isTrace()) {
        return false;
    }
    m_replayer.replay(std::move(*inputs), tick);
    return true;
}

void TakesPanel::goToFailure() {
    const TakeChecker::Checked* own = currentTake() != nullptr ? m_checker.resultOf(*currentTake()) : nullptr;
    if (own == nullptr || own->result.verdict != Verdict::Failed) {
        return;
    }
    // An expectation that was never met has no tick, so go to where the run began to differ.
    const TakeChecker::Checked checked = *own;
    const bool failsAtEnd = checked.result.tick == checked.result.ticks;
    if (load(failsAtEnd ? checked.partsAt.value_or(checked.result.tick) : checked.result.tick) && checked.lastPassed) {
        m_replayer.compareWith(checked.lastPassed);
    }
}

void TakesPanel::saveRun() {
    if (m_debugger.run() == nullptr || m_debugger.lastTick() == 0 || !m_debugger.startsAsDrawn()) {
        m_notices.warn(m_document.isTrace() ? tr("A trace cannot be a take: only Graze's own runs can be played again.")
                       : m_debugger.startsAsDrawn()
                           ? tr("There is no run to save yet. Play (F5) first.")
                           : tr("A take starts as the scene is drawn, and this run began with Play from here."));
        return;
    }
    m_debugger.pause();
    const unsigned marks = m_debugger.surveyor().survey().strip().over(0, m_debugger.lastTick()).marks;
    Take take{freeName(*m_document.scene().takes), inputLines(m_debugger.run()->inputs()), {}, {}, {}};
    take.expect.assign((marks & TickSummary::Wins) != 0 ? 1 : 0, "goal");
    take.never.assign((marks & TickSummary::Dies) == 0 ? 1 : 0, "death");
    ask(take, -1);
}

void TakesPanel::editCurrent() {
    ask(*currentTake(), m_table->currentRow());
}

void TakesPanel::removeCurrent() {
    m_editor.edit(tr("Delete take"), [row = m_table->currentRow()](Draft& draft) {
        std::vector<Take>& takes = draft.scene.takes.edit();
        takes.erase(takes.begin() + row);
    });
}

void TakesPanel::ask(const Take& take, int index) {
    if (m_debugger.mode() == Debugger::Mode::Playing) {
        m_debugger.pause();
    }
    const bool hasRun = m_debugger.run() != nullptr && m_debugger.startsAsDrawn();
    TakeDialog dialog(m_document, m_jobs, take, index,
                      hasRun ? inputLines(m_debugger.run()->inputs()) : std::vector<std::string>(), window());
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    m_editor.edit(index < 0 ? tr("Save take") : tr("Change take"), [&](Draft& draft) {
        std::vector<Take>& takes = draft.scene.takes.edit();
        index = index >= 0 && index < std::ssize(takes) ? index : static_cast<int>(takes.size());
        takes.resize(std::max<std::size_t>(takes.size(), index + 1));
        takes[index] = dialog.take();
    });
    m_table->setCurrentCell(index, NameColumn);
}

} // namespace graze::ui
