#pragma once

#include "debugger/debugger.h"

#include <QAbstractTableModel>
#include <QCoreApplication>

namespace graze::ui {

/// The lines of the survey's log, and after them what a game printed last.
class LogModel : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(LogModel)

public:
    enum Column { TickColumn, KindColumn, TextColumn, ColumnCount };

    explicit LogModel(Debugger& debugger);

    /// Null for a row that has just gone.
    [[nodiscard]] const LogLine* line(int row) const;

    /// What a game printed after its last frame.
    void setLastOutput(const std::vector<std::string>& lines);

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    [[nodiscard]] const RunLog& log() const { return m_debugger.surveyor().survey().log(); }
    void sync();

    Debugger& m_debugger;
    std::pair<int, std::size_t> m_edition; ///< The survey's revision, and how many lines it had dropped.
    int m_rows = 0;                        ///< How many lines of the survey the views have been told of.
    std::vector<LogLine> m_lastOutput;
};

} // namespace graze::ui
