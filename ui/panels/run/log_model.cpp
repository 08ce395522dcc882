#include "panels/run/log_model.h"

#include "common/theme.h"

namespace graze::ui {

LogModel::LogModel(Debugger& debugger) : m_debugger(debugger) {
    connect(&debugger, &Debugger::frameChanged, this, &LogModel::sync);
    connect(&debugger.surveyor(), &Surveyor::changed, this, &LogModel::sync);
}

void LogModel::sync() {
    const std::pair edition(m_debugger.surveyor().revision(), log().dropped());
    const auto rows = static_cast<int>(log().lines().size());
    if (std::exchange(m_edition, edition) != edition || rows < m_rows) {
        beginResetModel();
        m_rows = rows;
        endResetModel();
    } else if (rows > m_rows) {
        beginInsertRows({}, m_rows, rows - 1);
        m_rows = rows;
        endInsertRows();
    } else if (rows > 0 && m_debugger.surveyor().options().filter) {
        emit dataChanged(index(rows - 1, 0), index(rows - 1, TextColumn)); // Its range of ticks may have grown.
    }
}

void LogModel::setLastOutput(const std::vector<std::string>& lines) {
    if (std::ranges::equal(lines, m_lastOutput, {}, {}, &LogLine::text)) {
        return;
    }
    beginResetModel();
    m_lastOutput.clear();
    for (const std::string& text : lines) {
        m_lastOutput.push_back({m_debugger.lastTick(), m_debugger.lastTick(), LogLine::Kind::Output, "game", text});
    }
    endResetModel();
}

const LogLine* LogModel::line(int row) const {
    if (row >= m_rows) {
        return row < rowCount({}) ? &m_lastOutput[row - m_rows] : nullptr;
    }
    return row >= 0 && row < std::ssize(log().lines()) ? &log().lines()[row] : nullptr;
}

int LogModel::rowCount(const QModelIndex& parent) const {
    const bool filtered = m_debugger.surveyor().survey().options().filter.has_value();
    return parent.isValid() ? 0 : m_rows + (filtered ? 0 : static_cast<int>(m_lastOutput.size()));
}

int LogModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    using Kind = LogLine::Kind;
    const LogLine* own = line(index.row());
    if (own == nullptr) {
        return {};
    }
    const Theme& theme = Theme::current();
    if (role == Qt::ForegroundRole) {
        const bool stressed = index.column() == KindColumn && (own->kind == Kind::Event || own->kind == Kind::Finding);
        const bool quiet = index.column() == TickColumn || own->kind == Kind::End || own->word.empty();
        return stressed ? (own->kind == Kind::Event ? theme.emphasis : legible(failRed))
                        : (quiet ? theme.muted : theme.text);
    }
    if (role == Qt::TextAlignmentRole && index.column() == TickColumn) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    const QString said = m_debugger.document().readable(toQt(own->text));
    const QString text = own->until > own->tick ? tr("%1, until tick %2").arg(said, QString::number(own->until)) : said;
    if (role == Qt::ToolTipRole && index.column() == TextColumn) {
        return plainToolTip(text);
    }
    return role == Qt::DisplayRole
               ? std::array{QString::number(own->tick), "  " + toQt(own->word), text}[index.column()]
               : QVariant();
}

} // namespace graze::ui
