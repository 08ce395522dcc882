#include "panels/log_panel.h"

#include "common/widgets.h"
#include "panels/list_views.h"

#include <QScrollBar>
#include <QVBoxLayout>

namespace graze::ui {

LogPanel::LogPanel(Debugger& debugger) : m_debugger(debugger), m_model(debugger) {
    m_filtered.setSourceModel(&m_model);
    m_filtered.setFilterKeyColumn(-1);
    QLineEdit* filter = filterBox(m_filtered);
    filter->setFixedWidth(180);
    m_filter = filter;
    QTableView* view = listTable(&m_filtered, tr("Log"));
    view->setObjectName("log");
    view->setFocusPolicy(Qt::TabFocus); // A click leaves the keys with the run.
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->horizontalHeader()->setDefaultSectionSize(view->fontMetrics().horizontalAdvance("  damage") + 16);
    view->horizontalHeader()->setStretchLastSection(true);
    QLabel* hint =
        plainLabel(tr("A run's contacts and events are listed here. Click one to go back to its tick."), "muted");
    hint->setMargin(4);
    hint->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 4, 4, 4);
    layout->addWidget(hint);
    layout->addWidget(view, 1);

    const auto showHint = [this, hint] { hint->setVisible(m_model.rowCount({}) == 0); };
    connect(&m_model, &LogModel::modelReset, this, showHint);
    connect(&m_model, &LogModel::rowsInserted, this, showHint);
    connect(filter, &QLineEdit::textChanged, &m_filtered, &QSortFilterProxyModel::setFilterFixedString);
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

void LogPanel::goTo(const QModelIndex& index) {
    const LogModel::Line line = m_model.line(m_filtered.mapToSource(index).row());
    m_debugger.seek(line.tick);
    const Frame* frame = m_debugger.frame();
    if (frame == nullptr || line.kind == LogModel::Line::Kind::More) {
        return;
    }
    m_debugger.setFocus(line.index);
    emit placePicked(line.kind == LogModel::Line::Kind::Event ? frame->body(line.event.a)->at : line.contact.point);
}

} // namespace graze::ui
