#include "panels/log_model.h"

#include "common/theme.h"
#include "debugger/wording.h"

namespace graze::ui {
namespace {

using Kind = LogModel::Line::Kind;

constexpr std::size_t mostLines = 10'000;
constexpr std::size_t mostInATick = 24;

} // namespace

LogModel::LogModel(Debugger& debugger) {
    connect(&debugger, &Debugger::ticked, this, &LogModel::note);
    connect(&debugger, &Debugger::frameChanged, this, &LogModel::flush);
    connect(&debugger, &Debugger::cut, this, &LogModel::forgetAfter);
}

void LogModel::note(const TickNews& news) {
    if (news.replayed) {
        return;
    }
    const Frame& frame = news.now;
    m_scene = frame.scene;
    // Each kind has its own share, so that a crowd's contacts never push out a death.
    const auto firstOf = [](const auto& list) { return std::span(list).first(std::min(list.size(), mostInATick)); };
    const std::size_t before = m_waiting.size();
    for (const Contact* contact : firstOf(news.ended)) {
        m_waiting.push_back({frame.tick, Kind::End, *contact});
    }
    for (const Contact* contact : firstOf(news.begun)) {
        m_waiting.push_back({frame.tick, Kind::Begin, *contact, static_cast<int>(contact - frame.contacts.data())});
    }
    for (const Event& event : firstOf(frame.events)) {
        m_waiting.push_back({frame.tick, Kind::Event, {}, -1, event});
    }
    if (news.begun.size() > mostInATick && m_waiting.size() > before) {
        m_waiting.push_back({frame.tick, Kind::More, {}, static_cast<int>(news.begun.size() - mostInATick)});
    }
}

void LogModel::flush() {
    if (m_waiting.empty()) {
        return;
    }
    beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(m_waiting.size()) - 1);
    m_lines.insert(m_lines.end(), m_waiting.begin(), m_waiting.end());
    m_waiting.clear();
    endInsertRows();
    if (m_lines.size() > mostLines) { // A tenth at a time, since removing the first rows is dear.
        const int excess = static_cast<int>(m_lines.size() - mostLines * 9 / 10);
        beginRemoveRows({}, 0, excess - 1);
        m_lines.erase(m_lines.begin(), m_lines.begin() + excess);
        endRemoveRows();
    }
}

void LogModel::forgetAfter(Tick tick) {
    const auto later = [tick](const Line& line) { return line.tick > tick; };
    std::erase_if(m_waiting, later);
    beginResetModel();
    std::erase_if(m_lines, later);
    endResetModel();
}

int LogModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_lines.size());
}

int LogModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QString LogModel::textOf(const Line& line) const {
    switch (line.kind) {
    case Kind::Begin: return tr("%1, %2 px deep").arg(beginningOf(*m_scene, line.contact), shown(line.contact.depth));
    case Kind::End: return endOf(*m_scene, line.contact);
    case Kind::Event: return sentenceOf(*m_scene, line.event);
    case Kind::More: break;
    }
    return tr("%1 more contacts began in this tick").arg(line.index);
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    const Line& line = m_lines[index.row()];
    const Theme& theme = Theme::current();
    if (role == Qt::ForegroundRole) {
        const bool quiet = index.column() == TickColumn || line.kind == Kind::End || line.kind == Kind::More;
        const bool stressed = index.column() == KindColumn && line.kind == Kind::Event;
        return quiet ? theme.muted : (stressed ? theme.emphasis : theme.text);
    }
    if (role == Qt::TextAlignmentRole && index.column() == TickColumn) {
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    if (index.column() == KindColumn) {
        const std::array words{toQt(keyword(line.contact.kind)), tr("end"), toQt(keyword(line.event.type)), QString()};
        return "  " + words[static_cast<std::size_t>(line.kind)];
    }
    return index.column() == TickColumn ? QString::number(line.tick) : textOf(line);
}

} // namespace graze::ui
