#pragma once

#include "formats/trace/frames.h"
#include "formats/trace/parser.h"
#include "model/progress.h"

namespace graze::core {

/// Ticks of one run of a trace. Both ends are inside.
struct TickRange {
    int run = 1; ///< From 1.
    Tick from = 0;
    Tick to = 0;
};

/// Reads a trace once through, a frame at a time.
class TraceStream {
public:
    /// `stream` outlives it. `size` is that of the stream in bytes, or 0 if that is not known.
    TraceStream(std::istream& stream, std::uintmax_t size, TraceOptions options)
        : m_stream(stream), m_size(size), m_lines(stream), m_parser(std::move(options)) {}

    /// Calls `visit` at each frame, until that returns false or `progress` is stopped.
    [[nodiscard]] Result<void> read(const std::function<bool()>& visit, const Progress& progress);

    /// Calls `visit` at each frame of that run, from its first to the last in `range`. It fails if none is in it.
    [[nodiscard]] Result<void> readRange(const TickRange& range, const std::function<void()>& visit,
                                         const Progress& progress);

    [[nodiscard]] std::vector<Problem> warnings() const { return m_parser.warnings(); }

    /// How many runs and frames there have been. A run without frames does not count.
    [[nodiscard]] int runs() const { return m_runs; }
    [[nodiscard]] std::int64_t frames() const { return m_frames; }

    // Of the latest frame.

    [[nodiscard]] bool beginsRun() const { return m_beginsRun; }
    [[nodiscard]] const TraceState& state() const { return m_parser.state(); }
    [[nodiscard]] const std::string& line() const { return m_line; }
    [[nodiscard]] const std::string& headerLine() const { return m_headerLine; }

private:
    std::istream& m_stream;
    std::uintmax_t m_size;
    LineReader m_lines;
    TraceParser m_parser;
    std::string m_line;
    std::string m_headerLine;
    int m_runs = 0;
    std::int64_t m_frames = 0;
    bool m_beginsRun = false;
};

/// Makes whole frames of a stream's states, as they come.
class StreamFrames {
public:
    /// `derive` is as for `FrameMaker`.
    explicit StreamFrames(bool derive) : m_derive(derive), m_maker(derive) {}

    void follow(const TraceStream& stream);

    [[nodiscard]] const Frame& now() const { return m_now; }

    /// In a run's first frame, that same one.
    [[nodiscard]] const Frame& before() const { return m_before.scene ? m_before : m_now; }
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return m_maker.level(); }

private:
    bool m_derive;
    FrameMaker m_maker;
    Frame m_before;
    Frame m_now;
};

} // namespace graze::core
