#pragma once

#include "analysis/moments.h"
#include "common/job.h"
#include "debugger/playback/playhead.h"

namespace graze::ui {

/// Moves the playhead to a tick, or to the nearest one that passes a test. What would take long runs on a worker.
class Seeker : public QObject {
    Q_OBJECT

public:
    /// Called with the playhead at its new tick, before `arrived` is sent.
    using OnArrival = std::function<void()>;

    Seeker(Playhead& playhead, Jobs& jobs) : m_playhead(playhead), m_seeking(jobs), m_searching(jobs) {}

    [[nodiscard]] bool isSeeking() const { return m_seeking.isRunning(); }

    /// The tick on show, or the one that a worker is on its way to.
    [[nodiscard]] Tick tick() const { return isSeeking() ? m_wanted : m_playhead.frame().tick; }

    /// Goes to the last recorded tick that is not after `tick`.
    void seek(Tick tick, const OnArrival& onArrival = {});

    /// `notFound` is what to tell the user if no tick passes.
    void search(bool forward, MomentTest test, const OnArrival& onArrival, const QString& notFound);

    void dropSearch() { m_searching.drop(); }
    void dropAll();

signals:
    /// A worker has begun on a seek, so `tick` is ahead of the frame on show.
    void departed();
    void arrived();

    /// The user has cancelled a seek.
    void cancelled();
    void foundNothing(const QString& text);

private:
    [[nodiscard]] bool isNear(Tick tick) const;
    void arrive(const OnArrival& onArrival);
    void finishSeek(Run& prepared, const OnArrival& onArrival);

    Playhead& m_playhead;
    Tick m_wanted = 0;
    Job m_seeking;
    Job m_searching;
};

} // namespace graze::ui
