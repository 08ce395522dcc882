#pragma once

#include "model/detail.h"

#include <functional>
#include <stop_token>

namespace graze::core {

/// A growing range of ticks: all that a view knows of a run. Views keep no frames but the one on show.
/// Reading moves a cursor inside it, so one thread uses it at a time.
class Recording {
public:
    Recording() = default;
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    virtual ~Recording() = default;

    [[nodiscard]] virtual Tick firstTick() const = 0;
    [[nodiscard]] virtual Tick lastTick() const = 0;

    /// Whether its input can be changed and its future redone.
    [[nodiscard]] virtual bool isEditable() const = 0;

    [[nodiscard]] virtual Frame frame(Tick tick) = 0;

    /// How that tick came about for the bodies in `region`, if the recording can tell.
    [[nodiscard]] virtual std::optional<Detail> detail(Tick tick, const Box& region) = 0;

    /// Shows `visit` the frames from `first` to `last` in order, until it returns false or `stop` is asked.
    void scan(Tick first, Tick last, const std::function<bool(const Frame&)>& visit, const std::stop_token& stop = {}) {
        Tick tick = std::max(first, firstTick());
        while (tick <= std::min(last, lastTick()) && !stop.stop_requested() && visit(frame(tick))) {
            ++tick;
        }
    }
};

} // namespace graze::core
