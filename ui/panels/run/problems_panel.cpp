#include "panels/run/problems_panel.h"

#include "common/copying.h"
#include "common/list_views.h"
#include "common/theme.h"
#include "debugger/wording.h"
#include "panels/run/audit_rows.h"
#include "panels/run/query_edit.h"

#include <QApplication>
#include <QClipboard>
#include <QEvent>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QScrollBar>

namespace graze::ui {
namespace {

enum Column : std::uint8_t { TickColumn, KindColumn, TextColumn, FixColumn, ColumnCount };

constexpr std::size_t mostShown = 300;

/// A table that fits itself to its contents would measure all rows again for each cell that is set.
void refill(QTableWidget& table, const std::function<void()>& addRows) {
    const auto setSizing = [&](QHeaderView::ResizeMode mode) {
        table.verticalHeader()->setSectionResizeMode(mode);
        for (const int column : {TickColumn, KindColumn, FixColumn}) {
            table.horizontalHeader()->setSectionResizeMode(column, mode);
        }
    };
    table.setRowCount(0);
    setSizing(QHeaderView::Fixed);
    addRows();
    setSizing(QHeaderView::ResizeToContents);
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, Debugger& debugger, Explainer& explainer)
    : m_document(document),
      m_debugger(debugger),
      m_explainer(explainer),
      m_filter(new QueryEdit(document)),
      m_hint(listHint()),
      m_table(sentenceTable(ColumnCount, TextColumn, tr("Problems"))) {
    m_filter->setObjectName("problemFilter");
    m_filter->allowPlainWords();
    setUpAsFilter(*m_filter);
    m_table->setObjectName("problems");
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    layOutList(*this, {m_hint, m_table});

    m_pacer.setSingleShot(true);
    m_pacer.setInterval(300);
    const auto follow = [this] {
        if (m_debugger.mode() != Debugger::Mode::Playing) {
            readAudit();
        } else if (!m_pacer.isActive()) {
            m_pacer.start();
        }
    };
    connect(&m_pacer, &QTimer::timeout, this, &ProblemsPanel::readAudit);
    connect(&debugger, &Debugger::frameChanged, this, follow);
    connect(&debugger.surveyor(), &Surveyor::changed, this, follow);
    connect(m_filter, &QLineEdit::textChanged, this, &ProblemsPanel::fill);
    connect(m_table, &QTableWidget::cellClicked, this, &ProblemsPanel::goTo);
    connect(m_table, &QTableWidget::cellActivated, this, &ProblemsPanel::goTo);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this, &ProblemsPanel::showMenu);
    connect(&document, &Document::wasReset, this, [this] { m_open.clear(); });
}

QWidget* ProblemsPanel::filter() const {
    return m_filter;
}

int ProblemsPanel::count() const {
    std::ptrdiff_t sum = 0;
    for (const std::vector<ProblemRow>& rows : m_groups) {
        sum += std::ranges::count_if(
            rows, [](const ProblemRow& row) { return !row.quiet && !(row.finding && row.finding->note); });
    }
    return static_cast<int>(sum);
}

void ProblemsPanel::setRows(Group group, std::vector<ProblemRow> rows) {
    m_groups[group] = std::move(rows);
    fill();
    emit countChanged();
}

void ProblemsPanel::readAudit() {
    const Survey& survey = m_debugger.surveyor().survey();
    std::vector<Finding> findings;
    survey.forFindings([&](const Finding& finding) { findings.push_back(finding); });
    if (findings != m_findings) {
        m_findings = findings;
        setRows(Audit, groupRows(survey, std::move(findings), {}));
    }
    std::vector<ProblemRow> remarks = remarksOnAudit();
    if (!std::ranges::equal(remarks, m_groups[Skipped], {}, &ProblemRow::text, &ProblemRow::text)) {
        setRows(Skipped, std::move(remarks));
    }
}

std::vector<ProblemRow> ProblemsPanel::remarksOnAudit() {
    Surveyor& surveyor = m_debugger.surveyor();
    const Auditor* auditor = surveyor.survey().auditor();
    // Graze's own runs record all that the audit needs.
    std::vector<ProblemRow> rows =
        auditor != nullptr && m_document.isTrace() ? skippedRows(*auditor) : std::vector<ProblemRow>();
    if (auditor != nullptr && m_document.isTrace() && m_findings.empty() &&
        !surveyor.isBusyWith(m_debugger.lastTick())) {
        rows.insert(rows.begin(), {.text = tr("No bug was found in this run."), .quiet = true});
    }
    if (auditor != nullptr && auditor->ledger().ignored() > 0) {
        QStringList queries;
        for (const Query& query : surveyor.survey().options().ignore) {
            queries << toQt(query.text);
        }
        ProblemRow row{.text = tr("%1 ignored, by: %2").arg(auditor->ledger().ignored()).arg(queries.join("; ")),
                       .quiet = true};
        if (!surveyor.ignores().empty()) {
            row.fixName = tr("Show again");
            row.fix = [&surveyor] { surveyor.setIgnores({}); };
        }
        rows.insert(rows.begin(), std::move(row));
    }
    return rows;
}

void ProblemsPanel::toggle(const std::string& group) {
    if (m_open.erase(group) == 0) {
        m_open.insert(group);
    }
    fill();
}

void ProblemsPanel::showMenu(QPoint at) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const int index = m_table->rowAt(at.y()); index >= 0 && m_shown.at(index).finding) {
        offerIgnoring(*menu, m_shown.at(index));
    }
    addCopyActions(*menu, *m_table);
    menu->popup(m_table->viewport()->mapToGlobal(at));
}

void ProblemsPanel::offerIgnoring(QMenu& menu, const ProblemRow& row) {
    const std::string kind(keyword(row.finding->kind));
    const std::string ids = row.group.substr(row.group.find(" a=") + 3);
    const auto offer = [&](QString text, const std::string& query) {
        menu.addAction(text.replace('&', "&&"), this, [this, query] {
            std::vector<Query> queries = m_debugger.surveyor().ignores();
            queries.push_back(parseFindingQuery(query).value());
            m_debugger.surveyor().setIgnores(std::move(queries));
        });
    };
    offer(tr("Ignore %1 of %2").arg(toQt(kind), toQt(ids)), row.group);
    offer(tr("Ignore every %1").arg(toQt(kind)), "finding kind=" + kind);
    offer(tr("Ignore all of %1").arg(toQt(ids)), "finding a=" + ids);
    menu.addSeparator();
    menu.addAction(tr("Copy its query, for --ignore or the header"), this,
                   [query = toQt(row.group)] { QApplication::clipboard()->setText(query); });
}

std::vector<ProblemRow> ProblemsPanel::passingRows(Group group) const {
    const QString words = m_filter->text().trimmed();
    const Result<Query> query = parseQuery(words.toStdString());
    const bool isQuery = query && (query->needsFindings() || query->subject == Subject::Tick);
    const auto lacksWords = [&](const QString& kind, const QString& text) {
        return !(kind + ' ' + text).contains(words, Qt::CaseInsensitive);
    };
    if (group != Audit) {
        std::vector<ProblemRow> rows = m_groups[group];
        std::erase_if(rows, [&](const ProblemRow& row) { return isQuery || lacksWords(row.kind, row.text); });
        return rows;
    }
    std::vector<Finding> findings = m_findings;
    std::erase_if(findings, [&](const Finding& own) {
        return isQuery ? !query->picks(own) : lacksWords(toQt(keyword(own.kind)), toQt(own.text));
    });
    return groupRows(m_debugger.surveyor().survey(), std::move(findings), m_open);
}

void ProblemsPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (m_stale) {
        fill();
    }
}

void ProblemsPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        QTimer::singleShot(0, this, &ProblemsPanel::fill);
    }
    QWidget::changeEvent(event);
}

void ProblemsPanel::fill() {
    m_stale = !isVisible();
    if (m_stale) {
        return;
    }
    std::size_t found = 0;
    m_shown.clear();
    for (const Group group : {File, Audit, Lint, Skipped}) {
        for (ProblemRow& row : passingRows(group)) {
            if (row.members > 1) {
                row.fixName =
                    m_open.contains(row.group) ? tr("Fold %1").arg(row.members) : tr("Show all %1").arg(row.members);
                row.fix = [this, query = row.group] { toggle(query); };
            }
            // A large group that is open must not hide the groups after it.
            if (++found <= mostShown || (row.members > 0 && m_shown.size() < 2 * mostShown)) {
                m_shown.push_back(std::move(row));
            }
        }
    }
    if (found > m_shown.size()) {
        m_shown.push_back(
            {.text = tr("And %1 more. The filter narrows the list.").arg(found - m_shown.size()), .quiet = true});
    }
    const int current = m_table->currentRow();
    const int scrolled = m_table->verticalScrollBar()->value();
    refill(*m_table, [this] { std::ranges::for_each(m_shown, [this](const ProblemRow& row) { addRow(row); }); });
    m_table->setCurrentCell(current < m_table->rowCount() ? current : -1, TextColumn);
    m_table->verticalScrollBar()->setValue(scrolled);
    m_hint->setVisible(m_shown.empty());
    m_hint->setText(m_filter->text().isEmpty()
                        ? tr("No problems. The level is checked as you edit it, and each run as it is played.")
                        : tr("No problem matches the filter."));
}

void ProblemsPanel::addRow(const ProblemRow& row) {
    const Theme& theme = Theme::current();
    const int index = m_table->rowCount();
    m_table->insertRow(index);
    setCell(*m_table, index, TickColumn, row.tick ? QString::number(*row.tick) : QString(), theme.muted);
    setCell(*m_table, index, KindColumn, row.kind,
            row.quiet ? theme.muted : (row.finding ? colorOf(*row.finding) : theme.emphasis));
    setCell(*m_table, index, TextColumn, m_document.readable(row.text), row.quiet ? theme.muted : theme.text);
    if (row.fix) {
        auto* button = new QPushButton(m_document.readable(row.fixName).replace('&', "&&"));
        button->setObjectName("fix");
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, this, row.fix, Qt::QueuedConnection); // The fix removes the button.
        m_table->setCellWidget(index, FixColumn, button);
        button->ensurePolished();
        setCell(*m_table, index, FixColumn, {}, {})->setSizeHint(button->sizeHint() + QSize(4, 0));
    }
}

void ProblemsPanel::goTo(int row) {
    const ProblemRow picked = m_shown.at(row);
    if (picked.finding) {
        m_explainer.study(*picked.finding);
        return;
    }
    Selection selection;
    for (const std::string& id : picked.ids) {
        if (const std::optional<int> object = m_document.scene().objects.find(id)) {
            selection.objects.push_back(*object);
        }
    }
    if (!selection.empty()) {
        m_document.select(std::move(selection));
    }
    if (picked.at && std::isfinite(length(*picked.at))) {
        emit faultPicked(*picked.at);
    }
}

} // namespace graze::ui
