#pragma once

#include "model/detail.h"
#include "model/progress.h"

namespace graze::core {

class Level;

/// A growing range of ticks: all that a view knows of a run. Views keep no frames but the one on show.
/// Reading moves a cursor inside it, so one thread uses it at a time.
class Recording {
public:
    Recording& operator=(const Recording&) = delete;
    virtual ~Recording() = default;

    [[nodiscard]] virtual Tick firstTick() const = 0;
    [[nodiscard]] virtual Tick lastTick() const = 0;

    /// The nearest recorded tick after or before any tick, of which there must be one. A game's ticks may skip.
    [[nodiscard]] virtual Tick tickAfter(Tick tick) { return tick + 1; }
    [[nodiscard]] virtual Tick tickBefore(Tick tick) { return tick - 1; }

    /// Whether its input can be changed and its future redone.
    [[nodiscard]] virtual bool isEditable() const = 0;

    [[nodiscard]] virtual Frame frame(Tick tick) = 0;

    /// How that tick came about for the bodies in `region`, if the recording can tell.
    [[nodiscard]] virtual std::optional<Detail> detail(Tick tick, const Box& region) = 0;

    /// The scene of one of its frames, made ready for queries.
    [[nodiscard]] virtual std::shared_ptr<const Level> levelOf(const Frame& frame) = 0;

    /// All that is recorded so far, with a cursor of its own, for another thread.
    [[nodiscard]] virtual std::unique_ptr<Recording> fork() const = 0;

    /// Shows `visit` the frames from `first` to `last` in order, until it returns false or `progress` is stopped.
    void scan(Tick first, Tick last, const std::function<bool(Frame&&)>& visit, const Progress& progress = {}) {
        last = std::min(last, lastTick());
        for (Tick tick = first - 1; tick < last;) {
            tick = tick < firstTick() ? firstTick() : tickAfter(tick);
            if (tick > last || !progress.reach(shareOf(tick - first, last - first)) || !visit(frame(tick))) {
                return;
            }
        }
    }

protected:
    Recording() = default;
    Recording(const Recording&) = default;
};

} // namespace graze::core
