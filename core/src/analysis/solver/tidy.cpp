#include "analysis/solver/tidy.h"

#include "motions/solver_hints.h"

#include <utility>

namespace graze::core {
namespace {

// Work is counted in bodies moved, with a few more for each tick.
constexpr std::int64_t smoothingWork = 80'000;
constexpr std::int64_t pruningWork = 2'000'000;

constexpr std::size_t ticksPerChange = 8;    // ticks that a change of input is worth
constexpr std::size_t longestTake = 200'000; // ticks
constexpr std::size_t ticksPerLook = 16;     // at whether to go on
constexpr std::size_t shortPatience = 40;    // ticks
constexpr std::size_t shortestCut = 30;      // ticks; below it, the cuts of a wait that are tried halve
constexpr std::size_t cutStep = 4;           // ticks; less than a lift stays in reach for
constexpr std::size_t overtime = 16;         // ticks that the last input may be held for longer
constexpr double farthestDrift = 64;         // px from the old way, at which an edit is given up

/// The groups of keys that are edited apart: the buttons, and each axis.
constexpr std::array<Keys, 3> lanes{everyKey & ~arrowKeys, sidewaysKeys, uprightKeys};

std::size_t costOf(std::span<const Keys> keys) {
    std::size_t cost = keys.size();
    Keys last = 0;
    for (const Keys held : keys) {
        cost += ticksPerChange * std::ranges::count_if(lanes, [&](Keys lane) { return ((held ^ last) & lane) != 0; });
        last = held;
    }
    return cost;
}

/// Cancels opposite keys against each other, and holds what is left of them at the start of `keys` or at their end.
std::vector<Keys> straightened(const std::vector<Keys>& keys, Keys kept, bool atStart) {
    std::vector<Keys> result = keys;
    std::ranges::for_each(result, [&](Keys& held) { held &= kept; });
    for (const auto& [less, more] : {std::pair(Key::Left, Key::Right), std::pair(Key::Up, Key::Down)}) {
        const auto ticksOf = [&](Key key) {
            return std::ranges::count_if(keys, [&](Keys held) { return (held & bitsOf(key)) != 0; });
        };
        const std::ptrdiff_t net = ticksOf(more) - ticksOf(less);
        const auto first = atStart ? result.begin() : result.end() - std::abs(net);
        const Keys key = bitsOf(net > 0 ? more : less);
        std::for_each(first, first + std::abs(net), [&](Keys& held) { held |= key; });
    }
    return result;
}

/// What could stand in place of `keys`, between ticks that hold `before` and `after`.
std::vector<std::vector<Keys>> editsOf(const std::vector<Keys>& keys, Keys before, Keys after) {
    std::vector<std::vector<Keys>> edits{{}};
    const auto add = [&](std::vector<Keys> edit) {
        if (edit != keys && std::ranges::count(edits, edit) == 0) {
            edits.push_back(std::move(edit));
        }
    };
    for (const Keys kept : {Keys{0}, lanes[0]}) {
        add(straightened(keys, kept, true));
        add(straightened(keys, kept, false));
    }
    for (const Keys lane : {everyKey, lanes[0], lanes[1], lanes[2]}) {
        for (const Keys fill : {before, after, Keys{0}}) {
            std::vector<Keys> edit = keys;
            std::ranges::for_each(edit, [&](Keys& held) { held = (held & ~lane) | (fill & lane); });
            add(std::move(edit));
        }
    }
    return edits;
}

/// Tries small edits from the first tick to the last, and keeps each that still reaches the target at less cost.
class Tidier {
public:
    Tidier(const Level& level, const Target& target, std::vector<Keys> keys, const GoesOn& goesOn)
        : m_level(level),
          m_rollout(level, target),
          m_goesOn(goesOn),
          m_timed(!target.query.tickConditions.empty()),
          m_keys(std::move(keys)),
          m_here(m_rollout.start()) {
        m_player = static_cast<std::size_t>(std::ranges::find_if(level.bodies(), isPlayer, &Body::motion) -
                                            level.bodies().begin());
        Rollout::Position position = m_here;
        for (const Keys held : m_keys) {
            m_rollout.advance(position, held);
            m_way.push_back(stopOf(position.state));
        }
    }

    std::vector<Keys> run() {
        dropIdleKeys();
        m_mostWork = smoothingWork;
        // Edits that soon rejoin the old way are cheap to judge, so they come first.
        for (const std::size_t patience : {shortPatience, longestTake}) {
            m_patience = patience;
            repeat(&Tidier::improveAt);
        }
        m_mostWork = m_work + pruningWork;
        prune();
        dropIdleKeys();
        return m_keys;
    }

private:
    /// The first player after one tick of the way.
    struct Stop {
        BodyState player;
        std::uint64_t rest = 0; ///< A digest of what it has set off, and of where the enemies are.

        bool operator==(const Stop&) const = default;
    };

    [[nodiscard]] Stop stopOf(const State& state) const {
        Digest rest;
        std::ranges::for_each(state.doors, [&](Door door) { rest.add(door == Door::Shut ? 0 : 1); });
        for (const Vanishing& own : state.vanishing) {
            rest.add((std::int64_t{own.thing.cell.row} << 32) + own.thing.cell.column + own.thing.index);
            rest.add((std::int64_t{own.goneIn} << 32) + own.backIn);
        }
        for (const int npc : m_level.groups().npcs) {
            rest.add(stepOf(state.bodies[npc].at.x + state.bodies[npc].velocity.x / 3, touchTolerance));
        }
        std::ranges::for_each(state.destinations, [&](const Destinations& own) { rest.add(own.portalEnd); });
        return {state.bodies[m_player], rest.value()};
    }

    /// Leaves no jump, dash or wait that the rest of the way works without.
    void prune() {
        m_patience = longestTake;
        repeat(&Tidier::dropHopAt);
        for (bool gained = true; gained;) {
            gained = repeat(&Tidier::cutWaitAt) && repeat(&Tidier::dropHopAt);
        }
    }

    /// Tries the flight that a press begins without that press, and then with plainer steering or not at all.
    bool dropHopAt(std::size_t at) {
        const Keys pressed = m_keys[at] & lanes[0] & ~(at > 0 ? m_keys[at - 1] : 0);
        if (pressed == 0) {
            return false;
        }
        std::size_t end = at;
        while (end < m_keys.size() && (m_keys[end] & pressed) != 0) {
            ++end;
        }
        std::vector<Keys> without(m_keys.begin() + at, m_keys.begin() + end);
        std::ranges::for_each(without, [&](Keys& held) { held &= ~pressed; });
        if (tryEdit(at, end, without)) {
            return true;
        }
        while (end < m_keys.size() && !m_way[end - 1].player.grounded && !m_way[end - 1].player.climbing) {
            ++end;
        }
        const std::vector<Keys> flight(m_keys.begin() + at, m_keys.begin() + end);
        return tryEdit(at, end, {}) || tryEdit(at, end, straightened(flight, 0, true)) ||
               tryEdit(at, end, straightened(flight, 0, false));
    }

    /// By as much as still works: a lift comes round again, which no small edit can make use of.
    bool cutWaitAt(std::size_t at) {
        const std::size_t wait = m_keys[at] == 0 ? endOfRuns(at, 1) - at : 0;
        for (std::size_t cut = wait; cut > 0 && (cut == wait || cut >= cutStep);
             cut = cut > shortestCut ? cut - cutStep : cut / 2) {
            if (tryEdit(at, at + cut, {})) {
                return true;
            }
        }
        return wait > 0 && joinWaitAt(at, wait);
    }

    /// A wait that is only there for the timing of something later goes to the next wait.
    bool joinWaitAt(std::size_t at, std::size_t wait) {
        for (std::size_t next = at + wait; next < m_keys.size(); next = endOfRuns(next, 1)) {
            if (m_keys[next] == 0 && m_way[next].player.grounded && m_way[next - 1].player.grounded) {
                std::vector<Keys> edit(m_keys.begin() + at + wait, m_keys.begin() + next);
                edit.insert(edit.end(), wait, 0);
                return tryEdit(at, next, edit);
            }
        }
        return false;
    }

    /// Calls `editAt` at the start of each run of equal keys, round and round, until all have failed on the same keys.
    /// Says whether any succeeded.
    bool repeat(bool (Tidier::*editAt)(std::size_t)) {
        const std::size_t before = costOf(m_keys);
        for (std::size_t untried = m_keys.size(); untried > 0 && hasWorkLeft();) {
            std::size_t until = std::exchange(untried, 0);
            m_here = m_rollout.start();
            for (std::size_t at = 0; at < std::min(until, m_keys.size()) && hasWorkLeft();) {
                if ((this->*editAt)(at)) {
                    untried = at;
                    until = m_keys.size();
                    continue;
                }
                for (const std::size_t end = endOfRuns(at, 1); at < end; ++at) {
                    m_rollout.advance(m_here, m_keys[at]);
                }
            }
        }
        return costOf(m_keys) < before;
    }

    /// Lets go of keys that do nothing, such as jump once the player has stopped rising.
    void dropIdleKeys() {
        if (std::ranges::count_if(m_level.bodies(), isPlayer, &Body::motion) > 1) {
            return;
        }
        const auto needsJumpHeld = hintsOf(m_level.bodies()[m_player].source->motion).needsJumpHeld;
        m_here = m_rollout.start();
        for (std::size_t at = 0; at < m_keys.size() && m_goesOn();) {
            std::size_t end = endOfRuns(at, 1);
            const auto rises = [&](const Stop& stop) { return needsJumpHeld != nullptr && needsJumpHeld(stop.player); };
            if (rises(m_way[at]) || (at > 0 && rises(m_way[at - 1]))) {
                end = std::min<std::size_t>(end, std::find_if_not(m_way.begin() + at, m_way.end(), rises) -
                                                     m_way.begin() + 1);
            }
            for (const Key key : allKeys) {
                dropIfIdle(at, end, bitsOf(key));
            }
            for (; at < end; ++at) {
                m_rollout.advance(m_here, m_keys[at]);
            }
        }
    }

    void dropIfIdle(std::size_t at, std::size_t end, Keys key) {
        if ((m_keys[at] & key) == 0) {
            return;
        }
        // Letting go of a button for a while would make a new press of it.
        while ((key & arrowKeys) == 0 && end < m_keys.size() && (m_keys[end] & key) != 0) {
            ++end;
        }
        Rollout::Position position = m_here;
        for (std::size_t tick = at; tick <= end && tick < m_keys.size(); ++tick) {
            const Outcome outcome = m_rollout.advance(position, tick < end ? m_keys[tick] & ~key : m_keys[tick]);
            if (stopOf(position.state) != m_way[tick] || (outcome == Outcome::Reached) != (tick + 1 == m_keys.size())) {
                return;
            }
        }
        std::for_each(m_keys.begin() + at, m_keys.begin() + end, [&](Keys& held) { held &= ~key; });
    }

    [[nodiscard]] bool hasWorkLeft() const { return m_work < m_mostWork && m_goesOn(); }

    [[nodiscard]] std::size_t endOfRuns(std::size_t at, int count) const {
        for (; count > 0 && at < m_keys.size(); --count) {
            for (const Keys held = m_keys[at]; at < m_keys.size() && m_keys[at] == held;) {
                ++at;
            }
        }
        return at;
    }

    bool improveAt(std::size_t at) {
        const Keys before = at > 0 ? m_keys[at - 1] : 0;
        std::size_t tried = 0;
        for (const int runs : {8, 4, 2, 1}) {
            const std::size_t end = endOfRuns(at, runs);
            if (std::exchange(tried, end) == end) {
                continue;
            }
            const Keys after = end < m_keys.size() ? m_keys[end] : m_keys.back();
            const auto edits = editsOf({m_keys.begin() + at, m_keys.begin() + end}, before, after);
            if (std::ranges::any_of(edits, [&](const std::vector<Keys>& edit) { return tryEdit(at, end, edit); })) {
                return true;
            }
        }
        return false;
    }

    /// Puts `edit` in place of the ticks from `at` up to `end`, if that is better.
    bool tryEdit(std::size_t at, std::size_t end, const std::vector<Keys>& edit) {
        std::vector<Keys> keys(m_keys.begin(), m_keys.begin() + at);
        keys.insert(keys.end(), edit.begin(), edit.end());
        keys.insert(keys.end(), m_keys.begin() + end, m_keys.end());
        m_work += std::ssize(keys) / 64;
        const std::size_t cost = costOf(m_keys);
        if (keys.size() <= at || costOf(keys) >= cost || !hasWorkLeft()) {
            return false;
        }
        const std::size_t cut = m_keys.size() - keys.size();
        keys.insert(keys.end(), overtime, keys.back());
        std::vector<Stop> way;
        if (!playsThrough(keys, at, at + edit.size(), cut, way)) {
            return false;
        }
        keys.resize(at + way.size());
        if (costOf(keys) >= cost || way.back().player.health < m_way.back().player.health) {
            return false;
        }
        m_keys = std::move(keys);
        m_way.resize(at);
        m_way.insert(m_way.end(), way.begin(), way.end());
        return true;
    }

    /// Plays `keys` from `at`, and fills `way`. From `joins` on they are the old ones, `cut` ticks earlier.
    bool playsThrough(const std::vector<Keys>& keys, std::size_t at, std::size_t joins, std::size_t cut,
                      std::vector<Stop>& way) {
        Rollout::Position position = m_here;
        // With nothing else that changes, a player that is back on the old way stays on it.
        const bool canRejoin = !m_timed && std::ranges::all_of(m_level.bodies(), [&](const Body& body) {
            return &body == &m_level.bodies()[m_player] || (cut == 0 && isKinematic(body.motion)) || isNpc(body.motion);
        });
        for (std::size_t tick = at; tick < keys.size() && (tick % ticksPerLook != 0 || m_goesOn()); ++tick) {
            m_work += 3 + std::ssize(position.state.bodies);
            const Outcome outcome = m_rollout.advance(position, keys[tick]);
            const Stop now = way.emplace_back(stopOf(position.state));
            if (outcome != Outcome::Open) {
                return outcome == Outcome::Reached;
            }
            if (tick < joins || tick + cut + 1 >= m_way.size()) {
                continue;
            }
            if (canRejoin && now == m_way[tick + cut]) {
                way.insert(way.end(), m_way.begin() + tick + cut + 1, m_way.end());
                return true;
            }
            if (length(now.player.at - m_way[tick + cut].player.at) > farthestDrift || tick > joins + m_patience) {
                return false;
            }
        }
        return false;
    }

    const Level& m_level;
    Rollout m_rollout;
    const GoesOn& m_goesOn;
    bool m_timed; ///< The target looks at the tick count.
    std::vector<Keys> m_keys;
    Rollout::Position m_here; ///< Just before the tick that is being edited.
    std::size_t m_player = 0; ///< The first.
    std::vector<Stop> m_way;  ///< One for each tick.
    std::int64_t m_work = 0;
    std::int64_t m_mostWork = 0;
    std::size_t m_patience = 0; ///< Ticks after an edit in which it must rejoin the old way or reach the target.
};

} // namespace

std::vector<Keys> tidied(const Level& level, const Target& target, std::vector<Keys> keys, const GoesOn& goesOn) {
    if (keys.empty() || !goesOn() || keys.size() > longestTake ||
        std::ranges::none_of(level.bodies(), isPlayer, &Body::motion)) {
        return keys;
    }
    std::vector<Keys> tidy = Tidier(level, target, keys, goesOn).run();
    for (std::size_t tick = tidy.size() - 1; tick > 0; --tick) { // Only the press of dash counts.
        tidy[tick] &= ~(tidy[tick - 1] & bitsOf(Key::Dash));
    }
    const std::optional<Tick> end = Rollout(level, target).replay(tidy);
    tidy.resize(end.value_or(0));
    return end ? tidy : keys;
}

} // namespace graze::core
