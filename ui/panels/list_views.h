#pragma once

#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTableView>

// What the panels' lists have in common.

namespace graze::ui {

/// A table that looks like a list. Its rows all have one height, so a million cost no more than ten.
inline QTableView* listTable(QAbstractItemModel* model, const QString& name) {
    auto* view = new QTableView;
    view->setModel(model);
    view->setAccessibleName(name);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->horizontalHeader()->hide();
    view->horizontalHeader()->setMinimumSectionSize(16);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(16);
    view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 6);
    return view;
}

/// A box whose text picks the rows of `rows` that hold it.
inline QLineEdit* filterBox(QSortFilterProxyModel& rows) {
    auto* box = new QLineEdit;
    box->setPlaceholderText(QObject::tr("Filter"));
    box->setAccessibleName(box->placeholderText());
    box->setClearButtonEnabled(true);
    box->setAcceptDrops(false); // Dropped files are for the window.
    rows.setFilterCaseSensitivity(Qt::CaseInsensitive);
    return box;
}

} // namespace graze::ui
