#include "analysis/run_log.h"

#include "analysis/contact_changes.h"
#include "analysis/placing.h"
#include "analysis/sentences.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

constexpr std::size_t mostLines = 10'000;
constexpr std::size_t mostInATick = 24;
constexpr std::size_t longestText = 2000; // bytes of a game's line

template <class List>
auto firstOf(const List& list) {
    return std::span(list).first(std::min(list.size(), mostInATick));
}

LogLine lineOf(Tick tick, const Item& item, Subject subject) {
    LogLine line{tick, tick, LogLine::Kind::Other, {}, sentenceOf(item, subject)};
    const int body = item.body != nullptr ? item.body->object : (item.event != nullptr ? item.event->a : -1);
    if (body >= 0) {
        line.at = boundsOf(collidingShape(item.frame, body)).centre();
    }
    if (item.contact != nullptr) {
        const bool ends = subject == Subject::End;
        line.kind = ends ? LogLine::Kind::End : LogLine::Kind::Contact;
        line.word = ends ? "end" : (item.contact->derived ? "overlap" : keyword(item.contact->kind));
        line.at = item.contact->point;
        line.contact = ends ? -1 : static_cast<int>(item.contact - item.frame.contacts.data());
    } else if (item.event != nullptr) {
        line.kind = LogLine::Kind::Event;
        line.word = typeOf(*item.event);
    } else if (item.finding != nullptr) {
        line.kind = LogLine::Kind::Finding;
        line.word = keyword(item.finding->kind);
        line.at = item.finding->at;
    } else if (item.body != nullptr) {
        line.word = "body";
    }
    return line;
}

} // namespace

void RunLog::add(const Moment& moment) {
    if (!m_filter) {
        addNews(moment);
    } else if (!moment.isFirst()) {
        addMatches(moment, *m_filter);
    }
    if (m_lines.size() > mostLines) { // A tenth at a time, since a view must start over for it.
        const std::size_t excess = m_lines.size() - mostLines * 9 / 10;
        m_lines.erase(m_lines.begin(), m_lines.begin() + static_cast<std::ptrdiff_t>(excess));
        m_dropped += excess;
    }
}

/// Each kind has its own share, so that a crowd's contacts never push out a death.
void RunLog::addNews(const Moment& moment) {
    const Frame& now = moment.now;
    const std::vector<const Contact*> ended = endedContacts(moment.before, now);
    const std::vector<const Contact*> begun = begunContacts(moment.before, now);
    for (const std::string& text : now.log) {
        m_lines.push_back({now.tick, now.tick, LogLine::Kind::Output, "game", text.substr(0, longestText)});
    }
    for (const Contact* contact : firstOf(ended)) {
        m_lines.push_back(lineOf(now.tick, {moment.before, contact}, Subject::End));
    }
    for (const Contact* contact : firstOf(begun)) {
        m_lines.push_back(lineOf(now.tick, {now, contact}, Subject::Begin));
    }
    if (begun.size() > mostInATick) {
        m_lines.push_back({now.tick,
                           now.tick,
                           LogLine::Kind::Other,
                           {},
                           fmt::format("{} more contacts began in this tick", begun.size() - mostInATick)});
    }
    for (const Event& event : firstOf(now.events)) {
        m_lines.push_back(lineOf(now.tick, {.frame = now, .event = &event}, Subject::Event));
    }
    for (const Finding& finding : firstOf(moment.findings)) {
        m_lines.push_back(lineOf(now.tick, {.frame = now, .finding = &finding}, Subject::Finding));
    }
}

void RunLog::addMatches(const Moment& moment, const Query& query) {
    if (!query.matches(moment)) {
        return;
    }
    const Tick tick = moment.now.tick;
    const std::vector<int> items = query.matchingItems(moment);
    if (query.matchesAState(moment) && !m_lines.empty() && m_lines.back().until == moment.before.tick) {
        m_lines.back().until = tick;
        return;
    }
    if (items.empty()) {
        m_lines.push_back({tick, tick, LogLine::Kind::Other, "match", query.text});
    }
    for (const int item : firstOf(items)) {
        m_lines.push_back(lineOf(tick, *itemAt(moment, query.subject, item), query.subject));
    }
}

void RunLog::cutAfter(Tick tick) {
    std::erase_if(m_lines, [tick](const LogLine& line) { return line.tick > tick; });
    if (!m_lines.empty()) {
        m_lines.back().until = std::min(m_lines.back().until, tick);
    }
}

} // namespace graze::core
