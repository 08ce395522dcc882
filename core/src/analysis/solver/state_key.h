#pragma once

#include "analysis/solver/puzzle.h"
#include "analysis/solver/trial.h"

namespace graze::core {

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

/// The number of the step of size `grain` that is nearest to `value`.
inline std::int64_t stepOf(double value, double grain) {
    constexpr double most = 4e18;
    // Off the half, which positions often are exactly, so that rounding noise never decides.
    return static_cast<std::int64_t>(std::floor(std::clamp(value / grain + 0.4871, -most, most)));
}

/// What a search knows a state by.
struct StateKey {
    std::uint64_t bucket = 0; ///< The same for states that count as one.
    std::uint64_t exact = 0;  ///< The same for states that have the same future.
    std::uint64_t region = 0; ///< The same for states that are roughly in one place.
    double health = 0;        ///< If it is in neither of those, because more of it is never worse.
    Vec2 lead;                ///< Where the first player is heading, to tell the extremes of a bucket.
};

/// Makes keys that leave out whatever cannot change the future.
class StateKeys {
public:
    /// `livePaths`, as `Puzzle::paths`, are those whose phase counts wherever the players are.
    StateKeys(const Puzzle& puzzle, const Grain& grain, std::vector<bool> livePaths);

    [[nodiscard]] StateKey of(const Trial::Position& position) const;

    /// Whether a player has fallen out of the level for good.
    [[nodiscard]] bool isLost(const State& state, int player) const;

private:
    struct Builder;

    void addPlayer(Builder& key, const State& state, int index) const;
    void addOthers(Builder& key, const State& state) const;
    void addHistory(Builder& key, const Trial::Position& position) const;

    const Puzzle& m_puzzle;
    Grain m_grain;
    std::vector<bool> m_livePaths;
    double m_regionSide = 32; ///< px
    Keys m_pressable = 0;     ///< The keys whose press differs from their being held.
    std::optional<Query> m_endingContacts;
};

} // namespace graze::core
