#pragma once

#include <cstdint>
#include <vector>

namespace graze::ui {

/// The beep as mono samples: a 200 Hz sine at gain 0.1 for 0.1 s, faded at its ends so that it does not click.
[[nodiscard]] std::vector<float> beepSamples(int sampleRate);

/// Rate limit for beeps: a short burst, and then at most two a second, so that a crowd does not drone.
class BeepLimiter {
public:
    /// `now` is in ms, and never goes back.
    [[nodiscard]] bool admits(std::int64_t now);

private:
    std::int64_t m_quietFrom = 0; ///< When the last beep and the pause after it end.
    std::int64_t m_paidUntil = 0; ///< When the beeps so far would have ended, had they come at the steady rate.
};

} // namespace graze::ui
