#pragma once

#include "common/widgets.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTableWidget>
#include <QToolButton>
#include <QVBoxLayout>

#include <functional>

// What the panels' lists have in common.

namespace graze::ui {

/// A table that looks like a list. Its rows all have one height, so a million cost no more than ten.
[[nodiscard]] QTableView* listTable(QAbstractItemModel* model, const QString& name);

/// The same for a few rows, whose column `wide` takes the spare width and wraps. A click does not take the focus.
[[nodiscard]] QTableWidget* sentenceTable(int columns, int wide, const QString& name);

/// An invalid `color` is that of plain text.
QTableWidgetItem* setCell(QTableWidget& table, int row, int column, const QString& text, const QColor& color);

/// Says what a list is for while it is empty.
[[nodiscard]] QLabel* listHint();

/// One above the other; the last takes the spare height.
void layOutList(QWidget& panel, std::initializer_list<QWidget*> parts);

void setUpAsFilter(QLineEdit& box);

/// A line edit that filters `rows` by its text.
[[nodiscard]] QLineEdit* filterBox(QSortFilterProxyModel& rows);

/// An action that belongs to `panel`, and is in no menu.
QAction* panelAction(QWidget& panel, const QString& text, const char* iconName, const std::function<void()>& act);

/// Small buttons: first those with words, then those with an icon alone.
[[nodiscard]] QWidget* toolRow(const QList<QAction*>& withText, const QList<QAction*>& iconsOnly);

/// While `list` has the focus, Delete is for `action`, and not for the scene's selection.
void deleteKeyTriggers(QWidget& list, QAction* action);

} // namespace graze::ui
