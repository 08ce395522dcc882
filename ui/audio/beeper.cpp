#include "audio/beeper.h"

#include <QAudioSink>
#include <QBuffer>
#include <QMediaDevices>
#include <QSettings>
#include <QTimer>

namespace graze::ui {
namespace {

constexpr int fullVolume = 100;

/// A device starts to play only once its buffer is full, and drops what is left when it is closed.
constexpr qint64 silenceAfter = 400'000; // µs
constexpr qint64 bufferLength = 120'000; // µs; holds the whole beep, so a busy window cannot tear it
constexpr int streamLife = 900;          // ms

template <class Sample>
QByteArray encoded(const QAudioFormat& format, double scale) {
    QByteArray bytes;
    for (const float value : beepSamples(format.sampleRate())) {
        const auto sample = static_cast<Sample>(value * scale);
        for (int channel = 0; channel < format.channelCount(); ++channel) {
            bytes.append(reinterpret_cast<const char*>(&sample), sizeof sample);
        }
    }
    return bytes.append(format.bytesForDuration(silenceAfter), '\0');
}

} // namespace

Beeper::Beeper()
    : m_muted(QSettings().value("beep/muted", false).toBool()),
      m_volume(std::clamp(QSettings().value("beep/volume", fullVolume).toInt(), 0, fullVolume)) {
    m_clock.start();
}

void Beeper::setMuted(bool muted) {
    m_muted = muted;
    QSettings().setValue("beep/muted", muted);
}

void Beeper::setVolume(int volume) {
    m_volume = volume;
    QSettings().setValue("beep/volume", volume);
}

void Beeper::beep() {
    if (m_muted || !m_gate.admits(m_clock.elapsed())) {
        return;
    }
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull()) {
        if (!std::exchange(m_toldOfNoDevice, true)) {
            emit foundNoDevice();
        }
        return;
    }
    QAudioFormat format = device.preferredFormat();
    format.setSampleFormat(QAudioFormat::Int16);
    if (!device.isFormatSupported(format)) {
        format.setSampleFormat(QAudioFormat::Float);
    }
    const double gain = static_cast<double>(m_volume) / fullVolume;

    // Each beep has a stream of its own that soon closes, so that a paused window keeps no device awake.
    auto* sink = new QAudioSink(device, format, this);
    auto* sound = new QBuffer(sink);
    sound->setData(format.sampleFormat() == QAudioFormat::Int16 ? encoded<qint16>(format, gain * 32767)
                                                                : encoded<float>(format, gain));
    sound->open(QIODevice::ReadOnly);
    sink->setBufferSize(format.bytesForDuration(bufferLength));
    sink->start(sound);
    QTimer::singleShot(streamLife, sink, &QObject::deleteLater);
}

} // namespace graze::ui
