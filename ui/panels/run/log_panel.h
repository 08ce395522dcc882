#pragma once

#include "panels/run/log_model.h"

#include <QSortFilterProxyModel>
#include <QWidget>

namespace graze::ui {

/// The log of a run. A click on a line goes to its tick.
class LogPanel : public QWidget {
    Q_OBJECT

public:
    LogPanel(const Document& document, Debugger& debugger);

    [[nodiscard]] LogModel& model() { return m_model; }

    /// For the dock's title bar, where it costs the list no room.
    [[nodiscard]] QWidget* filter() const { return m_filter; }

signals:
    /// Where the line that was clicked happened.
    void placePicked(graze::Vec2 at);

private:
    void applyFilter(const QString& text);
    void goTo(const QModelIndex& index);

    Debugger& m_debugger;
    LogModel m_model;
    QSortFilterProxyModel m_filtered;
    QWidget* m_filter;
};

} // namespace graze::ui
