#include "debugger/playback/seeker.h"

#include "geometry/assert.h"

namespace graze::ui {
namespace {

constexpr Tick mostAtOnce = 10'000; // ticks times bodies of a seek that needs no worker
constexpr int seekPatience = 30;    // ms that the window waits for a worker

} // namespace

void Seeker::dropAll() {
    m_seeking.drop();
    m_searching.drop();
}

bool Seeker::isNear(Tick tick) const {
    const Run* run = m_playhead.run();
    const Tick bodies = std::max<Tick>(1, std::ssize(m_playhead.frame().bodies));
    return run == nullptr || run->ticksToReach(tick) <= mostAtOnce / bodies;
}

void Seeker::seek(Tick tick, const OnArrival& onArrival) {
    GRAZE_ASSERT(m_playhead.recording() != nullptr);
    m_seeking.drop();
    m_wanted = m_playhead.recording()->tickBefore(std::clamp(tick, m_playhead.firstTick(), m_playhead.lastTick()) + 1);
    const Tick before = std::max<Tick>(m_wanted - 1, 0);
    if (isNear(before)) {
        arrive(onArrival);
        return;
    }
    const auto work = [copy = std::make_shared<Run>(*m_playhead.run()), before](const Progress& progress) {
        copy->prepare(before, progress);
        return copy;
    };
    const auto done = [this, onArrival](const std::shared_ptr<Run>& copy) { finishSeek(*copy, onArrival); };
    m_seeking.start(tr("Going to tick %1").arg(m_wanted), work, done, seekPatience);
    if (isSeeking()) {
        emit departed();
    }
}

void Seeker::finishSeek(Run& prepared, const OnArrival& onArrival) {
    if (!m_seeking.wasStopped()) {
        m_playhead.run()->goOnFrom(std::move(prepared));
        arrive(onArrival);
        return;
    }
    m_playhead.run()->learnFrom(prepared);
    if (m_playhead.isPlaceholder()) {
        m_playhead.showTick(0);
    }
    emit cancelled();
}

void Seeker::arrive(const OnArrival& onArrival) {
    m_playhead.showTick(m_wanted);
    if (onArrival) {
        onArrival();
    }
    emit arrived();
}

void Seeker::search(bool forward, MomentTest test, const OnArrival& onArrival, const QString& notFound) {
    GRAZE_ASSERT(m_playhead.recording() != nullptr);
    auto work = [copy = m_playhead.recording()->fork(), from = tick(), forward,
                 test = std::move(test)](const Progress& progress) {
        return forward ? findAfter(*copy, from, test, progress) : findBefore(*copy, from, test, progress);
    };
    const auto done = [this, notFound, onArrival](std::optional<Tick> found) {
        if (found) {
            seek(*found, onArrival);
        } else if (!m_searching.wasStopped()) {
            emit foundNothing(notFound);
        }
    };
    m_searching.start(tr("Searching the run"), std::move(work), done, seekPatience);
}

} // namespace graze::ui
