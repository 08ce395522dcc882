#pragma once

#include "formats/trace/index.h"
#include "replay/recording.h"

namespace graze::core {

/// One run of a trace file. It holds one frame, and reads any other from the segment that has it.
class TraceRecording final : public Recording {
public:
    /// `run` is one of the index's.
    TraceRecording(std::shared_ptr<const TraceIndex> index, std::size_t run);
    ~TraceRecording() override;

    /// Takes a later index of the same generation, to reach the frames that have come since.
    void extend(std::shared_ptr<const TraceIndex> index) { m_index = std::move(index); }

    [[nodiscard]] const TraceRun& run() const { return m_index->runs[m_run]; }

    /// For the audit, in px.
    [[nodiscard]] double tolerance() const;

    [[nodiscard]] Tick firstTick() const override { return run().firstTick(); }
    [[nodiscard]] Tick lastTick() const override { return run().lastTick(); }
    [[nodiscard]] Tick tickAfter(Tick tick) override;
    [[nodiscard]] Tick tickBefore(Tick tick) override;
    [[nodiscard]] bool isEditable() const override { return false; }

    /// For a tick that was skipped, the frame before it. If the file has changed since it was indexed, an earlier
    /// frame stands in.
    [[nodiscard]] Frame frame(Tick tick) override;

    /// The `active` segments, for a frame that lists some.
    [[nodiscard]] std::optional<Detail> detail(Tick tick, const Box& region) override;

    [[nodiscard]] std::shared_ptr<const Level> levelOf(const Frame& frame) override;
    [[nodiscard]] std::unique_ptr<Recording> fork() const override;

private:
    class Cursor;

    /// Leaves the cursor on the frame that `frame` would give, and returns the tick that it should have.
    Tick seek(Tick tick);

    std::shared_ptr<const TraceIndex> m_index;
    std::size_t m_run;
    std::unique_ptr<Cursor> m_cursor;
};

} // namespace graze::core
