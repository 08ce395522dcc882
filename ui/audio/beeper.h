#pragma once

#include "audio/tone.h"

#include <QElapsedTimer>
#include <QObject>

namespace graze::ui {

/// Sounds the beep through Qt Multimedia. Mute and volume are remembered.
class Beeper : public QObject {
    Q_OBJECT

public:
    Beeper();

    [[nodiscard]] bool isMuted() const { return m_muted; }
    [[nodiscard]] int volume() const { return m_volume; }
    void setMuted(bool muted);

    /// 0 to 100.
    void setVolume(int volume);

    void beep();

signals:
    /// Comes once, at the first beep that has no device to go to.
    void foundNoDevice();

private:
    bool m_muted;
    int m_volume;
    bool m_toldOfNoDevice = false;
    BeepLimiter m_gate;
    QElapsedTimer m_clock;
};

} // namespace graze::ui
