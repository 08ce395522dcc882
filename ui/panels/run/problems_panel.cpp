#include "panels/run/problems_panel.h"

#include "common/list_views.h"
#include "common/theme.h"
#include "panels/run/query_edit.h"

#include <QEvent>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollBar>

namespace graze::ui {
namespace {

enum Column : std::uint8_t { TickColumn, KindColumn, TextColumn, FixColumn, ColumnCount };

constexpr std::size_t mostShown = 300;

bool passes(const ProblemRow& row, const Result<Query>& query, const QString& words) {
    if (!query) {
        return (row.kind + ' ' + row.text).contains(words, Qt::CaseInsensitive);
    }
    Frame frame;
    frame.tick = row.tick.value_or(0);
    return row.finding && query->matches({frame, frame, {&*row.finding, 1}});
}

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

ProblemRow rowOf(const Finding& finding) {
    const QString lasts =
        finding.until > finding.tick ? ProblemsPanel::tr(" It lasts until tick %1.").arg(finding.until) : "";
    return {.kind = toQt(keyword(finding.kind)),
            .text = toQt(finding.text) + lasts,
            .tick = finding.tick,
            .at = finding.at,
            .finding = finding};
}

} // namespace

ProblemsPanel::ProblemsPanel(Document& document, Debugger& debugger)
    : m_document(document),
      m_debugger(debugger),
      m_filter(new QueryEdit(document)),
      m_hint(listHint()),
      m_table(sentenceTable(ColumnCount, TextColumn, tr("Problems"))) {
    m_filter->setObjectName("problemFilter");
    m_filter->allowPlainWords();
    setUpAsFilter(*m_filter);
    m_table->setObjectName("problems");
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
}

QWidget* ProblemsPanel::filter() const {
    return m_filter;
}

int ProblemsPanel::count() const {
    std::ptrdiff_t sum = 0;
    for (const std::vector<ProblemRow>& rows : m_groups) {
        sum += std::ranges::count(rows, false, &ProblemRow::quiet);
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
        std::ranges::stable_sort(findings, {}, &Finding::tick);
        std::vector<ProblemRow> rows;
        std::ranges::transform(findings, std::back_inserter(rows), rowOf);
        setRows(Audit, std::move(rows));
    }
    // Graze's own runs record all that the audit needs.
    std::vector<ProblemRow> skipped;
    if (const Auditor* auditor = m_document.isTrace() ? survey.auditor() : nullptr) {
        for (const core::Skipped& own : auditor->skipped()) {
            skipped.push_back(
                {.kind = toQt(keyword(own.kind)), .text = tr("Not checked. %1").arg(toQt(own.text)), .quiet = true});
        }
        if (auditor->omitted() > 0) {
            skipped.push_back({.text = tr("%1 later findings are not listed.").arg(auditor->omitted()), .quiet = true});
        }
    }
    if (!std::ranges::equal(skipped, m_groups[Skipped], {}, &ProblemRow::text, &ProblemRow::text)) {
        setRows(Skipped, std::move(skipped));
    }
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
    const Result<Query> query = parseQuery(m_filter->text().toStdString()).and_then([](const Query& own) {
        return own.needsFindings() || own.subject == Subject::Tick ? Result<Query>(own) : failure({}, {});
    });
    std::size_t found = 0;
    m_shown.clear();
    for (const std::vector<ProblemRow>& rows : m_groups) {
        for (const ProblemRow& row : rows) {
            if (passes(row, query, m_filter->text().trimmed()) && ++found <= mostShown) {
                m_shown.push_back(row);
            }
        }
    }
    if (found > mostShown) {
        m_shown.push_back(
            {.text = tr("And %1 more. The filter narrows the list.").arg(found - mostShown), .quiet = true});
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
            row.quiet ? theme.muted : (row.finding ? legible(failRed) : theme.emphasis));
    setCell(*m_table, index, TextColumn, row.text, row.quiet ? theme.muted : theme.text);
    if (row.fix) {
        auto* button = new QPushButton(QString(row.fixName).replace('&', "&&"));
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
    if (picked.tick) {
        m_debugger.seek(*picked.tick);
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
        picked.tick ? emit placePicked(*picked.at) : emit faultPicked(*picked.at);
    }
}

} // namespace graze::ui
