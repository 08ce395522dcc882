#include "debugger/playback/trace_feed.h"

#include "document/bodies.h"
#include "geometry/assert.h"

namespace graze::ui {

void TraceFeed::start(std::unique_ptr<Recording> trace, double tolerance, double tickRate) {
    GRAZE_ASSERT(m_document.isTrace() && !trace->isEditable());
    m_clock.setTickRate(tickRate);
    m_playhead.load(std::move(trace));
    m_playhead.showTick(m_playhead.firstTick());
    showLevel();
    m_surveyor.follow(m_playhead.recording(), true, tolerance, selectedBody(m_document));
}

void TraceFeed::reset() {
    m_live = m_tailing = false;
    m_clock.setTickRate(ticksPerSecond);
}

void TraceFeed::extend(std::unique_ptr<Recording> trace) {
    m_playhead.load(std::move(trace));
    m_surveyor.followOn(*m_playhead.recording());
    emit changed();
}

void TraceFeed::showLevel() {
    if (m_document.isTrace() && m_playhead.recording() != nullptr) {
        m_document.showTraceLevel(m_playhead.recording()->levelOf(m_playhead.frame()));
    }
}

void TraceFeed::setLive(bool live) {
    m_live = live;
    setTailing(m_clock.isRunning());
    emit changed();
}

} // namespace graze::ui
