#include "panels/run/log_panel.h"

#include "common/list_views.h"
#include "panels/run/query_edit.h"

#include <QScrollBar>

namespace graze::ui {

LogPanel::LogPanel(const Document& document, Debugger& debugger) : m_debugger(debugger), m_model(debugger) {
    m_filtered.setSourceModel(&m_model);
    m_filtered.setFilterKeyColumn(-1);
    m_filtered.setFilterCaseSensitivity(Qt::CaseInsensitive);
    auto* filter = new QueryEdit(document);
    filter->setObjectName("logFilter");
    filter->allowPlainWords();
    setUpAsFilter(*filter);
    m_filter = filter;
    QTableView* view = listTable(&m_filtered, tr("Log"));
    view->setObjectName("log");
    view->setFocusPolicy(Qt::TabFocus); // A click must not take the game's keys from the canvas.
    view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view->horizontalHeader()->setDefaultSectionSize(view->fontMetrics().horizontalAdvance("  not-finite") + 16);
    view->horizontalHeader()->setStretchLastSection(true);
    QLabel* hint = listHint();
    layOutList(*this, {hint, view});

    const auto showHint = [this, hint, filter] {
        const QString none = filter->text().isEmpty()
                                 ? tr("A run's contacts and events are listed here. Click one to go back to its tick.")
                                 : tr("Nothing in the run matches the filter.");
        hint->setText(filter->shownFault().isEmpty() ? none : filter->shownFault());
        hint->setVisible(m_filtered.rowCount() == 0);
    };
    connect(&m_filtered, &QAbstractItemModel::modelReset, this, showHint);
    connect(&m_filtered, &QAbstractItemModel::rowsInserted, this, showHint);
    connect(filter, &QLineEdit::textChanged, this, &LogPanel::applyFilter);
    connect(filter, &QLineEdit::textChanged, this, showHint);
    showHint();
    connect(view, &QTableView::clicked, this, &LogPanel::goTo);
    connect(view, &QTableView::activated, this, &LogPanel::goTo);

    // It follows the newest line for as long as the user leaves it at the end.
    QScrollBar* bar = view->verticalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [bar, end = 0](int, int most) mutable {
        if (bar->value() >= std::exchange(end, most)) {
            bar->setValue(most);
        }
    });
}

/// A query is evaluated on every tick of the recording. Other text filters the lines by substring.
void LogPanel::applyFilter(const QString& text) {
    const Result<Query> query = parseQuery(text.toStdString());
    m_filtered.setFilterFixedString(query ? QString() : text.trimmed());
    m_debugger.surveyor().setFilter(query ? std::optional(*query) : std::nullopt);
}

void LogPanel::goTo(const QModelIndex& index) {
    const LogLine* own = m_model.line(m_filtered.mapToSource(index).row());
    if (own == nullptr) {
        return;
    }
    const LogLine line = *own;
    m_debugger.seek(line.tick, line.contact);
    if (line.at && std::isfinite(length(*line.at))) {
        emit placePicked(*line.at);
    }
}

} // namespace graze::ui
