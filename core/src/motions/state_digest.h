#pragma once

#include "geometry/vec.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace graze::core {

/// How finely a search tells states apart.
struct Resolution {
    double place = 0; ///< px; 0 is exactly.
    Vec2 speed;       ///< px a tick
    int hold = 1;     ///< Ticks between changes of input.

    /// px from a player within which moving things count, or infinite.
    double notice = infinity;

    [[nodiscard]] bool isExact() const { return place == 0; }
};

/// A 64-bit digest of numbers. Among ten million states, two share one in about one search of 400,000.
class Digest {
public:
    void add(std::int64_t value) {
        m_bits = (m_bits ^ static_cast<std::uint64_t>(value)) * 0x9e3779b97f4a7c15U;
        m_bits = (m_bits ^ (m_bits >> 32U)) * 0xd6e8feb86659fd93U;
        m_bits ^= m_bits >> 29U;
    }
    [[nodiscard]] std::uint64_t value() const { return m_bits; }

private:
    std::uint64_t m_bits = 0x243f6a8885a308d3U;
};

/// The number of the step of size `resolution` that is nearest to `value`.
inline std::int64_t stepOf(double value, double resolution) {
    constexpr double most = 4e18;
    // Off the half, which positions often are exactly, so that rounding noise never decides.
    return static_cast<std::int64_t>(std::floor(std::clamp(value / resolution + 0.4871, -most, most)));
}

/// Takes in the numbers of a state, for a search to know it by.
struct StateDigest {
    const Resolution& resolution;
    Digest bucket; ///< The same for states that count as one.
    Digest exact;  ///< The same for states that have the same future.
    Digest region; ///< The same for states that are roughly in one place.

    void add(std::int64_t value) {
        bucket.add(value);
        exact.add(value);
    }

    /// Values within one `step` count as one.
    void add(double value, double step) {
        constexpr double exactStep = 1e-7; // px; above rounding noise, below the tolerance of a touch
        bucket.add(stepOf(value, std::max(step, exactStep)));
        exact.add(stepOf(value, exactStep));
    }
    void add(Vec2 value, Vec2 step) {
        add(value.x, step.x);
        add(value.y, step.y);
    }

    /// For a timer, which need be no finer than the changes of input.
    void addCount(std::int64_t ticks) {
        bucket.add((ticks + resolution.hold - 1) / resolution.hold);
        exact.add(ticks);
    }
};

} // namespace graze::core
