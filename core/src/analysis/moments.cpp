#include "analysis/moments.h"

#include <utility>

namespace graze::core {

Moment Moments::add(Frame frame, Recording& recording) {
    m_before = std::exchange(m_now, std::move(frame));
    return {m_before.scene ? m_before : m_now, m_now,
            m_auditor ? m_auditor->add(m_now, recording.levelOf(m_now)) : std::span<const Finding>()};
}

void Moments::scan(Recording& recording, Tick first, Tick last, const MomentTest& visit, const Progress& progress) {
    const auto next = [&](Frame&& frame) {
        const Moment moment = add(std::move(frame), recording);
        return moment.isFirst() || visit(moment);
    };
    recording.scan(first, last, next, progress);
}

std::optional<Tick> findAfter(Recording& recording, Tick from, const MomentTest& test, const Progress& progress) {
    std::optional<Tick> found;
    const auto visit = [&](const Moment& moment) {
        found = test(moment) ? std::optional(moment.now.tick) : std::nullopt;
        return !found;
    };
    Moments(false).scan(recording, from, recording.lastTick(), visit, progress);
    return found;
}

std::optional<Tick> findBefore(Recording& recording, Tick from, const MomentTest& test, const Progress& progress) {
    constexpr Tick stretch = 480; // ticks; frames come only forward, so it goes back by stretches
    const Tick start = recording.firstTick();
    std::optional<Tick> found;
    const auto visit = [&](const Moment& moment) {
        found = test(moment) ? moment.now.tick : found;
        return true;
    };
    for (Tick last = from - 1; last > start && !found && progress.reach(shareOf(from - last, from - start));) {
        const Tick first = recording.tickBefore(std::max(start, last - stretch) + 1);
        Moments(false).scan(recording, first, last, visit, {progress.stop, {}});
        last = first;
    }
    return progress.stop.stop_requested() ? std::nullopt : found;
}

} // namespace graze::core
