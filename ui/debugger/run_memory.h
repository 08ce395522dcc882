#pragma once

#include "canvas/painting/object_painter.h"
#include "debugger/debugger.h"

#include <deque>

namespace graze::ui {

/// The little that the picture remembers of the ticks before the one on show: trails, and who was just hit.
class RunMemory {
public:
    using Trail = std::deque<std::pair<Tick, Vec2>>; ///< The centres of one body, oldest first.

    /// Players leave a trail, and so does a selected body.
    void add(const TickNews& news, const Selection& selection);
    void forgetAfter(Tick tick);

    [[nodiscard]] const std::map<int, Trail>& trails() const { return m_trails; }

    /// While `playing`, a hit lingers long enough to be seen, and shakes. Paused, the picture is exact.
    [[nodiscard]] std::vector<Flinch> flinches(const Frame& frame, bool playing, double zoom) const;

    /// A goal or a death of this tick or, while `playing`, of the last moments; else empty.
    [[nodiscard]] QString recentEvent(Tick now, bool playing) const;

    static constexpr Tick trailTicks = 48;

private:
    std::map<int, Trail> m_trails;
    std::map<int, Tick> m_lastHits;
    QString m_event;
    Tick m_eventTick = 0;
};

} // namespace graze::ui
