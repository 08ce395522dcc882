#include "formats/trace/recording.h"

#include "analysis/audit/audit.h"
#include "formats/trace/frames.h"

#include <fstream>

namespace graze::core {
namespace {

using Ticks = TraceSegment::Ticks;
using Line = TraceParser::Line;

/// The one that holds `tick`, which is not before the run's first, or the recorded tick before it.
const TraceSegment& segmentAt(const TraceRun& run, Tick tick) {
    return **(
        std::ranges::upper_bound(run.segments, tick, {}, [](const auto& own) { return own->ticks.front().first; }) - 1);
}

} // namespace

class TraceRecording::Cursor {
public:
    explicit Cursor(std::filesystem::path path) : m_path(std::move(path)) {}

    [[nodiscard]] const Frame& frame() const { return m_frame; }
    [[nodiscard]] const TraceState& state() const { return m_parser.state(); }
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return m_maker.level(); }

    /// `before` is the recorded tick before `tick`, which tells what contacts are new.
    void moveTo(const TraceSegment& segment, Tick tick, std::optional<Tick> before) {
        if (m_lines && m_frame.tick == tick) {
            return;
        }
        const bool follows = m_lines && m_frame.tick == before;
        if (!follows && (!m_lines || m_frame.tick > tick || m_frame.tick < segment.ticks.front().first)) {
            jumpTo(segment);
        }
        bool sound = true;
        if (before && !follows) {
            sound = readTo(*before);
            m_frame = sound ? m_maker.frameOf(state(), nullptr) : Frame{};
        }
        if (sound && readTo(tick)) {
            m_frame = m_maker.frameOf(state(), before ? &m_frame : nullptr);
            return;
        }
        m_lines.reset();
        m_parser = TraceParser();
        m_parser.resume(segment.state);
        m_maker = FrameMaker(true);

        m_frame = m_maker.frameOf(state(), nullptr);
    }

private:
    void jumpTo(const TraceSegment& segment) {
        m_file = std::ifstream(m_path, std::ios::binary);
        m_file.seekg(static_cast<std::streamoff>(segment.position.offset));
        m_lines.emplace(m_file, segment.position);
        m_parser.resume(segment.state);
    }

    /// Fails only if the file is no longer what was indexed.
    bool readTo(Tick tick) {
        while (!state().hasFrame || state().frame.tick < tick) {
            const Result<std::optional<TextLine>> line = m_lines->next(false);
            if (!line || !*line || m_parser.take(**line).value_or(Line::Header) == Line::Header) {
                return false;
            }
        }
        return state().frame.tick == tick;
    }

    std::filesystem::path m_path;
    std::ifstream m_file;
    std::optional<LineReader> m_lines; ///< Absent unless the parser stands on `m_frame`.
    TraceParser m_parser;
    FrameMaker m_maker{true};
    Frame m_frame;
};

TraceRecording::TraceRecording(std::shared_ptr<const TraceIndex> index, std::size_t run)
    : m_index(std::move(index)), m_run(run), m_cursor(std::make_unique<Cursor>(m_index->path)) {}

TraceRecording::~TraceRecording() = default;

double TraceRecording::tolerance() const {
    return run().header->tolerance.value_or(defaultAuditTolerance);
}

Tick TraceRecording::tickAfter(Tick tick) {
    if (tick >= lastTick()) {
        return lastTick();
    }
    const TraceSegment& segment =
        **std::ranges::upper_bound(run().segments, tick, {}, [](const auto& own) { return own->ticks.back().last; });
    const Ticks& ticks = *std::ranges::upper_bound(segment.ticks, tick, {}, &Ticks::last);
    return tick < ticks.first ? ticks.first : tick + ticks.step - (tick - ticks.first) % ticks.step;
}

Tick TraceRecording::tickBefore(Tick tick) {
    if (tick <= firstTick()) {
        return firstTick();
    }
    const Tick latest = tick - 1;
    const Ticks& ticks = *(std::ranges::upper_bound(segmentAt(run(), latest).ticks, latest, {}, &Ticks::first) - 1);
    return std::min(ticks.last, latest - (latest - ticks.first) % ticks.step);
}

Tick TraceRecording::seek(Tick tick) {
    tick = tickBefore(std::min(tick, lastTick()) + 1);
    m_cursor->moveTo(segmentAt(run(), tick), tick, tick > firstTick() ? std::optional(tickBefore(tick)) : std::nullopt);
    return tick;
}

Frame TraceRecording::frame(Tick tick) {
    const Tick recorded = seek(tick);
    Frame frame = m_cursor->frame();
    frame.tick = recorded;
    return frame;
}

std::optional<Detail> TraceRecording::detail(Tick tick, const Box& region) {
    seek(tick);
    if (m_cursor->state().active.empty()) {
        return std::nullopt;
    }
    Detail detail;
    detail.region = region;
    detail.active = m_cursor->state().active;
    std::ranges::stable_sort(detail.active, {}, &ActiveSegment::thing);
    return detail;
}

std::shared_ptr<const Level> TraceRecording::levelOf(const Frame& frame) {
    const std::shared_ptr<const Level>& start = run().header->start->level;
    const std::shared_ptr<const Level>& latest = m_cursor->level() ? m_cursor->level() : start;
    if (frame.scene == latest->sharedScene() || frame.scene == start->sharedScene()) {
        return frame.scene == start->sharedScene() ? start : latest;
    }
    return std::make_shared<const Level>(*frame.scene, latest.get());
}

std::unique_ptr<Recording> TraceRecording::fork() const {
    return std::make_unique<TraceRecording>(m_index, m_run);
}

} // namespace graze::core
