#pragma once

#include "model/frame.h"

namespace graze::core {

/// What the timeline shows of a stretch of ticks.
struct TickSummary {
    enum Mark : std::uint16_t {
        InContact = 1 << 0,
        Begins = 1 << 1,
        Jumps = 1 << 2,
        IsHurt = 1 << 3,
        Dies = 1 << 4,
        Wins = 1 << 5,
        HasOtherEvent = 1 << 6,
        Dashes = 1 << 7,
        IsThrown = 1 << 8, ///< By a spring or a stomp.
        PicksUp = 1 << 9,
        Saves = 1 << 10, ///< At a checkpoint.
        Teleports = 1 << 11,
        Crumbles = 1 << 12,
    };

    /// Of the one body that is plotted.
    enum Curve : std::uint8_t { X, Y, Vx, Vy, Speed, Own, CurveCount };

    struct Range {
        float low = std::numeric_limits<float>::infinity();
        float high = -std::numeric_limits<float>::infinity();

        [[nodiscard]] bool empty() const { return low > high; }
        void join(const Range& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
    };

    std::uint16_t marks = 0;
    std::array<Range, CurveCount> curves;

    void join(const TickSummary& other);
};

/// A summary for each tick of a run. Past about half an hour, one serves two ticks, then four, so it stays under 6 MB.
class TickStrip {
public:
    /// Ticks come in order.
    void add(Tick tick, const TickSummary& summary);
    void cutAfter(Tick tick);

    /// Of the ticks from `first` to `last` together.
    [[nodiscard]] TickSummary over(Tick first, Tick last) const;

private:
    Tick m_first = 0;
    Tick m_width = 1; ///< Ticks for each summary.
    std::vector<TickSummary> m_summaries;
};

} // namespace graze::core
