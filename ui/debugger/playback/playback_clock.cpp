#include "debugger/playback/playback_clock.h"

#include <algorithm>

namespace graze::ui {
namespace {

constexpr int batchInterval = 8;   // ms; half a tick, so that ticks come evenly
constexpr qint64 batchBudget = 20; // ms of simulation before the window gets its turn
constexpr double longestLag = 0.2; // s that is made up for; more is dropped

} // namespace

PlaybackClock::PlaybackClock() {
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &PlaybackClock::batchWanted);
}

void PlaybackClock::start() {
    m_behind = false;
    m_due = 0;
    m_sinceBatch.start();
    m_timer.start(batchInterval);
}

void PlaybackClock::stop() {
    m_behind = false;
    m_timer.stop();
}

void PlaybackClock::beginBatch(bool paced) {
    const double rate = m_tickRate * m_speed;
    m_due += static_cast<double>(m_sinceBatch.nsecsElapsed()) * 1e-9 * rate;
    m_sinceBatch.start();
    const double mostDue = std::max(2.0, longestLag * rate);
    m_behind = paced && (m_due > mostDue || (m_behind && m_due >= mostDue / 2));
    m_due = std::min(m_due, mostDue);
}

bool PlaybackClock::hasTimeLeft() const {
    return m_sinceBatch.elapsed() < batchBudget;
}

void PlaybackClock::countTick() {
    m_due = std::max(0.0, m_due - 1);
}

} // namespace graze::ui
