#pragma once

#include "query/query.h"

#include <deque>

namespace graze::core {

struct LogLine {
    enum class Kind : std::uint8_t { Contact, End, Event, Finding, Output, Other };

    Tick tick = 0;
    Tick until = 0; ///< A query's match in ticks that follow each other is one line.
    Kind kind = Kind::Other;
    std::string word; ///< Such as "block" or "death".
    std::string text;
    std::optional<Vec2> at = {};
    int contact = -1; ///< Its place in the frame's contacts, if it is about one of them.
};

/// The latest beginnings and ends of contacts, events, findings and lines of a game; or, with a query, what matches
/// that. It is bounded, so a long run or a crowd costs no more.
class RunLog {
public:
    explicit RunLog(std::optional<Query> filter = {}) : m_filter(std::move(filter)) {}

    void add(const Moment& moment);
    void cutAfter(Tick tick);

    [[nodiscard]] const std::deque<LogLine>& lines() const { return m_lines; }

    /// How many earlier lines have made room.
    [[nodiscard]] std::size_t dropped() const { return m_dropped; }

private:
    void addNews(const Moment& moment);
    void addMatches(const Moment& moment, const Query& query);

    std::optional<Query> m_filter;
    std::deque<LogLine> m_lines;
    std::size_t m_dropped = 0;
};

} // namespace graze::core
