#pragma once

#include "analysis/solver/solver.h"
#include "sim/scratch.h"

namespace graze::core {

enum class Outcome : std::uint8_t { Open, Died, Reached };

/// Plays ticks and holds each against the target.
class Rollout {
public:
    Rollout(const Level& level, const Target& target);

    /// A state, and its frame if the target looks back at that.
    struct Position {
        State state;
        Frame frame;
    };

    [[nodiscard]] Position start() const;
    [[nodiscard]] bool looksBack() const { return m_looksBack; }

    Outcome advance(Position& position, Keys keys);

    /// Plays a tick that has been judged before, to get its frame back.
    void arrive(Position& position, Keys keys);

    /// The tick at which `keys`, one for each tick from the start, reach the target.
    [[nodiscard]] std::optional<Tick> replay(std::span<const Keys> keys);

    /// The places in `Target::things` of those that the last tick reached.
    [[nodiscard]] std::vector<std::size_t> thingsReached(const State& state) const;

    /// Of the last tick.
    [[nodiscard]] const Scratch& scratch() const { return m_scratch; }

private:
    [[nodiscard]] bool isInPlace(const State& state) const;
    [[nodiscard]] bool matches(Position& position);

    const Level& m_level;
    const Target& m_target;
    bool m_looksBack;
    Scratch m_scratch;
};

[[nodiscard]] InputTrack trackOf(std::span<const Keys> keys);
[[nodiscard]] std::vector<Keys> keysOf(const InputTrack& track);

} // namespace graze::core
