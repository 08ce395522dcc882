#pragma once

#include "model/input.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace graze::ui {

/// Turns real time into ticks that are due, in batches that leave the window time to draw.
class PlaybackClock : public QObject {
    Q_OBJECT

public:
    PlaybackClock();

    void start();
    void stop();
    [[nodiscard]] bool isRunning() const { return m_timer.isActive(); }

    /// 1 is real time.
    void setSpeed(double speed) { m_speed = speed; }
    [[nodiscard]] double tickRate() const { return m_tickRate; }
    void setTickRate(double perSecond) { m_tickRate = perSecond; }

    /// Adds the ticks of the time since the last batch. While not `paced`, as when the next tick is not there yet,
    /// a backlog does not count as falling behind.
    void beginBatch(bool paced);
    [[nodiscard]] bool isTickDue() const { return m_due >= 1; }
    [[nodiscard]] bool hasTimeLeft() const;
    void countTick();

    /// Whether ticks take longer to run than they last.
    [[nodiscard]] bool isFallingBehind() const { return m_behind; }

signals:
    void batchWanted();

private:
    QTimer m_timer;
    QElapsedTimer m_sinceBatch;
    double m_speed = 1;
    double m_tickRate = core::ticksPerSecond;
    double m_due = 0; ///< ticks
    bool m_behind = false;
};

} // namespace graze::ui
