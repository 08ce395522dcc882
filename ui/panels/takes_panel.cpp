#include "panels/takes_panel.h"

#include "common/theme.h"
#include "panels/list_views.h"
#include "panels/take_dialog.h"

#include <QEvent>

namespace graze::ui {
namespace {

enum Column : std::uint8_t { VerdictColumn, NameColumn, TextColumn, ColumnCount };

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

TakesPanel::TakesPanel(Editor& editor)
    : m_editor(editor), m_hint(listHint()), m_table(sentenceTable(ColumnCount, TextColumn, tr("Takes"))) {
    m_hint->setText(tr("A take is a saved run with what it must and must not do. Play, then save the run here: "
                       "every later edit checks it again, and so does graze-cli test."));
    m_table->setObjectName("takes");
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->horizontalHeader()->setMaximumSectionSize(1600);
    layOutList(*this, {m_hint, m_table});

    QAction* save = panelAction(*this, "saveRun", tr("Save run…"), "add", [this] { saveRun(); });
    const QList<QAction*> onCurrent{panelAction(*this, "replayTake", tr("Replay"), "play",
                                                [this] { load(0) ? m_editor.debugger.playToTheEnd() : void(); }),
                                    panelAction(*this, "editTake", tr("Edit…"), "edit", [this] { editCurrent(); }),
                                    panelAction(*this, "deleteTake", tr("Delete"), "delete", [this] {
                                        m_editor.edit(tr("Delete take"), [row = m_table->currentRow()](Draft& draft) {
                                            std::vector<Take>& takes = draft.scene.takes.edit();
                                            takes.erase(takes.begin() + row);
                                        });
                                    })};
    m_table->addActions(onCurrent);
    deleteKeyTriggers(*m_table, onCurrent[2]);
    m_tools = toolRow({save, onCurrent[0]}, onCurrent.mid(1));
    connect(this, &TakesPanel::currentChanged, this, [this, onCurrent] {
        for (QAction* action : onCurrent) {
            action->setEnabled(currentTake() != nullptr && !m_editor.document.isRecorded());
        }
    });
    connect(&editor.takes, &TakeChecker::changed, this, &TakesPanel::fill);
    connect(m_table, &QTableWidget::currentCellChanged, this, &TakesPanel::currentChanged);
    connect(m_table, &QTableWidget::cellClicked, this, &TakesPanel::goToFailure);
    connect(m_table, &QTableWidget::cellActivated, onCurrent[0], &QAction::trigger);
    fill();
}

void TakesPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        QTimer::singleShot(0, this, &TakesPanel::fill);
    }
    QWidget::changeEvent(event);
}

const Take* TakesPanel::currentTake() const {
    const std::vector<Take>& takes = *m_editor.document.scene().takes;
    const int row = m_table->currentRow();
    return row >= 0 && row < std::ssize(takes) ? &takes[row] : nullptr;
}

void TakesPanel::fill() {
    constexpr int longestName = 40; // letters
    const std::vector<Take>& takes = *m_editor.document.scene().takes;
    const Theme& theme = Theme::current();
    m_table->setRowCount(static_cast<int>(takes.size()));
    for (int row = 0; row < std::ssize(takes); ++row) {
        const TakeChecker::Checked* checked = m_editor.takes.resultOf(takes[row]);
        const Verdict verdict = checked != nullptr ? checked->result.verdict : Verdict::Stopped;
        const std::array words{tr("passes"), tr("FAILS"), tr("ERROR"), tr("unchecked")};
        const std::array colors{legible(passGreen), legible(failRed), legible(failRed), theme.muted};
        setCell(*m_table, row, VerdictColumn, words[static_cast<std::size_t>(verdict)],
                colors[static_cast<std::size_t>(verdict)]);
        const QString name = toQt(takes[row].name);
        setCell(*m_table, row, NameColumn, name.size() > longestName ? name.left(longestName) + "…" : name, theme.text);
        setCell(*m_table, row, TextColumn, checked != nullptr ? textOf(*checked) : QString(),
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
    if (!inputs || m_editor.document.isRecorded()) {
        return false;
    }
    m_editor.replay(std::move(*inputs), tick);
    return true;
}

void TakesPanel::goToFailure() {
    const TakeChecker::Checked* own = currentTake() != nullptr ? m_editor.takes.resultOf(*currentTake()) : nullptr;
    if (own == nullptr || own->result.verdict != Verdict::Failed) {
        return;
    }
    // What never came has no tick of its own, so the place to look is where the run began to differ.
    const TakeChecker::Checked checked = *own;
    const bool endsWanting = checked.result.tick == checked.result.ticks;
    if (load(endsWanting ? checked.partsAt.value_or(checked.result.tick) : checked.result.tick) && checked.lastPassed) {
        m_editor.ghosts.showAsBefore(Run(checked.lastPassed, m_editor.debugger.run()->inputs()));
    }
}

void TakesPanel::saveRun() {
    Debugger& debugger = m_editor.debugger;
    if (debugger.run() == nullptr || debugger.lastTick() == 0 || !debugger.startsAsDrawn()) {
        emit m_editor.noticed(m_editor.document.isRecorded()
                                  ? tr("A trace cannot be a take: only Graze's own runs can be played again.")
                              : debugger.startsAsDrawn()
                                  ? tr("There is no run to save yet. Play (F5) first.")
                                  : tr("A take starts as the scene is drawn, and this run began with Play from here."));
        return;
    }
    debugger.pause();
    const unsigned marks = debugger.surveyor().survey().strip().over(0, debugger.lastTick()).marks;
    Take take{freeName(*m_editor.document.scene().takes), inputLines(debugger.run()->inputs()), {}, {}, {}};
    take.expect.assign((marks & TickSummary::Wins) != 0 ? 1 : 0, "goal");
    take.never.assign((marks & TickSummary::Dies) == 0 ? 1 : 0, "death");
    ask(take, -1);
}

void TakesPanel::editCurrent() {
    ask(*currentTake(), m_table->currentRow());
}

void TakesPanel::ask(const Take& take, int index) {
    Debugger& debugger = m_editor.debugger;
    if (debugger.mode() == Debugger::Mode::Playing) {
        debugger.pause();
    }
    const bool hasRun = debugger.run() != nullptr && debugger.startsAsDrawn();
    TakeDialog dialog(m_editor.document, m_editor.jobs, take, index,
                      hasRun ? inputLines(debugger.run()->inputs()) : std::vector<std::string>(), window());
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
