#include "audio/tone.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace graze::ui {

std::vector<float> beepSamples(int sampleRate) {
    constexpr double pitch = 200; // Hz
    constexpr double gain = 0.1;
    constexpr double duration = 0.1; // s
    constexpr double fade = 0.004;   // s
    std::vector<float> samples(static_cast<std::size_t>(duration * sampleRate));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double time = static_cast<double>(i) / sampleRate;
        const double ramp = std::min({1.0, time / fade, (duration - time) / fade});
        const double envelope = (1 - std::cos(ramp * std::numbers::pi)) / 2;
        samples[i] = static_cast<float>(gain * envelope * std::sin(2 * std::numbers::pi * pitch * time));
    }
    return samples;
}

bool BeepLimiter::admits(std::int64_t now) {
    constexpr std::int64_t shortestGap = 140; // ms from start to start
    constexpr std::int64_t steadyGap = 500;   // ms
    constexpr std::int64_t burst = 4;         // beeps
    if (now < m_quietFrom || m_paidUntil - now > (burst - 1) * steadyGap) {
        return false;
    }
    m_quietFrom = now + shortestGap;
    m_paidUntil = std::max(m_paidUntil, now) + steadyGap;
    return true;
}

} // namespace graze::ui
