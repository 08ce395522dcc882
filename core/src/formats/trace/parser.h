#pragma once

#include "formats/trace/line_json.h"
#include "formats/trace/lines.h"
#include "formats/trace/state.h"

namespace graze::core {

/// Takes the lines of a trace in order, and keeps what they add up to.
class TraceParser {
public:
    enum class Line : std::uint8_t { Other, Header, Frame };

    explicit TraceParser(TraceOptions options = {}) : m_headers(std::move(options)) {}

    /// After a failure the state is not to be used.
    [[nodiscard]] Result<Line> take(const TextLine& line);

    /// Goes on from another state of the same run.
    void resume(const TraceState& state) { m_state = state; }

    [[nodiscard]] const TraceState& state() const { return m_state; }
    [[nodiscard]] std::vector<Problem> warnings() const { return m_warnings.list(); }

    /// What the game printed between the latest header and the last frame of the run before, if that had one.
    [[nodiscard]] const std::optional<OtherOutput>& endedOutput() const { return m_endedOutput; }

    /// Why the lines so far are no trace, if they are all that there is.
    [[nodiscard]] std::optional<Problem> faultAtEnd() const;

private:
    [[nodiscard]] Line read(const TextLine& line);
    [[nodiscard]] Line readBroken(const TextLine& line, const Problem& problem);
    void readHeader(const Entry& root);
    void readFrame(const Entry& root);

    LineJsonParser m_json;
    HeaderReader m_headers;
    TraceState m_state;
    TraceIds m_ids;
    TraceWarnings m_warnings;
    std::optional<Problem> m_brokenHeader;
    std::optional<OtherOutput> m_endedOutput;
};

/// Why a trace file cannot be read. `trouble` is empty if the system did not say.
[[nodiscard]] Problem unreadableTrace(const std::error_code& trouble);

} // namespace graze::core
