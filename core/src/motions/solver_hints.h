#pragma once

#include "motions/level_facts.h"
#include "motions/state_digest.h"

namespace graze::core {

/// The inputs to try from one state. It starts with the one that holds nothing.
class Moves {
public:
    void reset() { m_list.assign(1, 0); }
    void add(Keys keys) { m_list.push_back(keys); }

    /// Keeps the moves so far, and adds each of them together with each one of `choices`.
    template <class Choice = Key>
    void combine(std::initializer_list<Choice> choices) {
        const std::size_t count = m_list.size();
        for (const Choice choice : choices) {
            for (std::size_t i = 0; i < count; ++i) {
                add(m_list[i] | keysIn(choice));
            }
        }
    }

    [[nodiscard]] std::span<Keys> list() { return m_list; }

private:
    static Keys keysIn(Key key) { return bitsOf(key); }
    static Keys keysIn(Keys keys) { return keys; }

    std::vector<Keys> m_list{0};
};

/// All that keeps a body in the air: it gains height only by these jumps, by dashes, by ladders, by what throws it, and
/// by riding kinematic bodies.
struct JumpModel {
    std::span<const double> jumps;
    double gravity = 0;
    double maxFall = 0;
    std::int64_t coyote = 0;
    double climb = 0;
    double corner = 0;
    bool hasAirInertia = false;
    double fallGravity = 0;
    double hang = 0;
    std::int64_t hold = 0;
    double dashSpeed = 0;
    std::int64_t dashTicks = 0;
    std::int64_t dashes = 0;
    bool slidesOnWalls = false;
    bool jumpsOffWalls = false;

    /// No less than what one tick leaves of any rise up to this one, in px a tick. Below 0 it is a fall.
    [[nodiscard]] double afterGravity(double rise) const {
        const double pull = rise < gravity ? std::min(gravity, fallGravity) : gravity;
        return rise - (hang > 0 && std::abs(rise) <= hang + gravity ? pull / 2 : pull);
    }
};

/// What a motion promises the solver, so that a search can leave things out. Each member may be left out in turn, and
/// its default is slow but sound: every button, all state, no bound.
///
/// To have hints at all is to promise that the motion reads nothing but its own body, its link, the input and what it
/// runs into.
struct SolverHints {
    /// The settings, parted by spaces, and the buttons that the hints were written for. They are not used for a body
    /// that has changed any other setting or reads any other button, so a new ability cannot make them wrong.
    std::string_view settings;
    Keys keys = 0;

    // Which inputs matter.

    Keys pressesIgnored = 0;      ///< The buttons whose first tick is like any other in which they are held.
    bool oppositesCancel = false; ///< Left with right is as good as neither; likewise up with down.
    Keys (*usefulKeys)(const LevelFacts& facts) = nullptr;

    /// For the only player. Whatever another input could lead to, one of these must be able to.
    void (*listMoves)(const SearchedBody& body, Moves& moves) = nullptr;

    /// For the only player: whether other inputs lead to all that this state does.
    bool (*isWasted)(const SearchedBody& body) = nullptr;

    // Which state counts.

    /// Adds what the body's future hangs on, and returns the part of its velocity that does. Except for a prop, its
    /// place, its health and the flags of `BodyState` are added anyway.
    Vec2 (*addState)(const SearchedBody& body, StateDigest& digest) = nullptr;

    /// For a kinematic body: px along its way, which is all of its state.
    double (*phase)(const BodyState& state) = nullptr;

    // How far it can reach.

    /// The farthest that it moves itself in a tick, on each axis. It moves only by its method, so walls stop it.
    Vec2 (*topSpeed)(const Level& level, const Motion& motion, double speedFactor) = nullptr;

    /// The same for moves that are faster than its usual ones, and by which the search should not measure.
    Vec2 (*burstSpeed)(const Motion& motion) = nullptr;

    /// px beyond the level that it can have use for: to turn round, to take a run-up, or to jump back from.
    double (*turningRoom)(const Motion& motion, double topSpeed, const LevelFacts& facts) = nullptr;
    JumpModel (*jumpModel)(const Motion& motion) = nullptr;

    // These only tune the search, and never change its verdict.

    double (*gravity)(const Motion& motion) = nullptr;

    /// Ticks for which a person would hold a key.
    std::int64_t (*naturalHold)(const Motion& motion) = nullptr;
    bool (*needsJumpHeld)(const BodyState& state) = nullptr;
};

/// What a motion without hints gets.
inline constexpr SolverHints noHints{};

/// The hints that hold for a motion with these settings, or `noHints`.
[[nodiscard]] const SolverHints& hintsOf(const Motion& motion);

/// The same for hints that need not be the motion's own.
[[nodiscard]] bool covers(const SolverHints& hints, const Motion& motion);

/// px that a body goes on for as it slows from `speed` by `rate` a tick. None if it stops at once.
inline double stoppingDistance(double speed, std::optional<double> rate) {
    return rate && *rate > 0 ? speed * speed / (2 * *rate) + speed : 0;
}

} // namespace graze::core
