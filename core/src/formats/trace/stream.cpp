#include "formats/trace/stream.h"

#include <fmt/format.h>

#include <utility>

namespace graze::core {

Result<void> TraceStream::read(const std::function<bool()>& visit, const Progress& progress) {
    const auto share = [&] {
        const auto offset = static_cast<double>(m_lines.position().offset);
        return m_size == 0 ? -1 : std::min(1.0, offset / static_cast<double>(m_size));
    };
    for (bool hasFrame = false; progress.reach(share());) {
        Result<std::optional<TextLine>> line = m_lines.next(false);
        if (line && !*line) {
            const std::optional<Problem> fault = m_stream.bad() ? unreadableTrace({}) : m_parser.faultAtEnd();
            return fault ? tl::unexpected(*fault) : Result<void>();
        }
        const Result<TraceParser::Line> kind = line ? m_parser.take(**line) : tl::unexpected(line.error());
        if (!kind) {
            return tl::unexpected(kind.error());
        }
        if (*kind == TraceParser::Line::Header) {
            m_headerLine = std::move((*line)->text);
            hasFrame = false;
        } else if (*kind == TraceParser::Line::Frame) {
            m_line = std::move((*line)->text);
            m_beginsRun = !std::exchange(hasFrame, true);
            m_runs += m_beginsRun ? 1 : 0;
            ++m_frames;
            if (!visit()) {
                return {};
            }
        }
    }
    return cancellation();
}

Result<void> TraceStream::readRange(const TickRange& range, const std::function<void()>& visit,
                                    const Progress& progress) {
    std::optional<std::pair<Tick, Tick>> seen;
    bool found = false;
    const auto next = [&] {
        if (m_runs != range.run) {
            return m_runs < range.run;
        }
        const Tick tick = state().frame.tick;
        seen = {seen ? seen->first : tick, tick};
        if (tick <= range.to) {
            visit();
            found = tick >= range.from;
        }
        return !found || tick < range.to;
    };
    return read(next, progress).and_then([&]() -> Result<void> {
        if (!seen) {
            return failure({}, m_runs == 0 ? "the trace has no frames. Record at least one."
                                           : fmt::format("there is no run {}: the trace has {}.", range.run,
                                                         counted(m_runs, "run")));
        }
        if (!found) {
            return failure({},
                           fmt::format("run {} has no frame {}. Its ticks go from {} to {}.", range.run,
                                       range.from == range.to ? fmt::format("at tick {}", range.from)
                                                              : fmt::format("from tick {} to {}", range.from, range.to),
                                       seen->first, seen->second));
        }
        return {};
    });
}

void StreamFrames::follow(const TraceStream& stream) {
    if (stream.beginsRun()) {
        *this = StreamFrames(m_derive);
    }
    Frame next = m_maker.frameOf(stream.state(), m_now.scene ? &m_now : nullptr);
    m_before = std::exchange(m_now, std::move(next));
}

} // namespace graze::core
