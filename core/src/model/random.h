#pragma once

#include <bit>
#include <cstdint>

namespace graze::core {

/// PCG32 (XSH RR). Its draws are part of a scene's meaning, so they use none of the standard library's distributions,
/// which differ between libraries.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) {
        next();
        m_state += seed;
        next();
    }

    std::uint32_t next() {
        const std::uint64_t old = m_state;
        m_state = old * multiplier + increment;
        return std::rotr(static_cast<std::uint32_t>(((old >> 18U) ^ old) >> 27U), static_cast<int>(old >> 59U));
    }

    /// From `least` up to but not including `most`.
    double between(double least, double most) { return least + (most - least) * (next() * 0x1p-32); }

    /// From 0 up to but not including `count`.
    int below(int count) {
        return static_cast<int>((std::uint64_t{next()} * static_cast<std::uint64_t>(count)) >> 32U);
    }

    friend bool operator==(const Random&, const Random&) = default;

private:
    static constexpr std::uint64_t multiplier = 6364136223846793005U;
    static constexpr std::uint64_t increment = 1442695040888963407U;

    std::uint64_t m_state = 0;
};

} // namespace graze::core
