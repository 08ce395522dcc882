#pragma once

#include "debugger/debugger.h"

#include <QAbstractTableModel>

#include <deque>

namespace graze::ui {

/// The latest beginnings and ends of contacts, and events. It is bounded, so a long run or a crowd costs no more.
class LogModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { TickColumn, KindColumn, TextColumn, ColumnCount };

    struct Line {
        enum class Kind : std::uint8_t { Begin, End, Event, More };

        Tick tick = 0;
        Kind kind = Kind::Begin;
        Contact contact;
        int index = -1; ///< A begun contact's place in its frame; for `More`, how many lines were left out.
        Event event;
    };

    explicit LogModel(Debugger& debugger);

    [[nodiscard]] const Line& line(int row) const { return m_lines[row]; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    void note(const TickNews& news);
    void flush();
    void forgetAfter(Tick tick);
    [[nodiscard]] QString textOf(const Line& line) const;

    std::shared_ptr<const Scene> m_scene;
    std::deque<Line> m_lines;
    std::vector<Line> m_waiting; ///< Views hear of lines once for each batch of ticks.
};

} // namespace graze::ui
