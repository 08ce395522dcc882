#include "analysis/solver/tidy.h"

#include <utility>

namespace graze::core {
namespace {

constexpr std::int64_t mostWork = 3'000'000; // bodies moved, counting a few for each tick
constexpr std::size_t changeCost = 8;        // ticks that a change of input is worth
constexpr std::size_t longestTake = 200'000; // ticks
constexpr std::size_t overtime = 16;         // ticks that the last input may be held for longer
constexpr double farthestDrift = 48;         // px from the old way, at which an edit is given up

constexpr std::array<Keys, 3> lanes{bitOf(Key::Jump), bitOf(Key::Left) | bitOf(Key::Right),
                                    bitOf(Key::Up) | bitOf(Key::Down)};

std::size_t costOf(std::span<const Keys> keys) {
    std::size_t cost = keys.size();
    Keys last = 0;
    for (const Keys held : keys) {
        cost += changeCost * std::ranges::count_if(lanes, [&](Keys lane) { return ((held ^ last) & lane) != 0; });
        last = held;
    }
    return cost;
}

/// Tries small edits from the first tick to the last, and keeps each that still reaches the target at less cost.
class Tidier {
public:
    Tidier(const Level& level, const Target& target, std::vector<Keys> keys, const std::stop_token& stop)
        : m_level(level),
          m_trial(level, target),
          m_stop(stop),
          m_timed(!target.query.tickConditions.empty()),
          m_keys(std::move(keys)),
          m_here(m_trial.start()) {
        m_player = static_cast<std::size_t>(std::ranges::find_if(level.bodies(), isPlayer, &Body::motion) -
                                            level.bodies().begin());
        Trial::Position position = m_here;
        for (const Keys held : m_keys) {
            m_trial.advance(position, held);
            m_way.push_back(position.state.bodies[m_player]);
        }
    }

    std::vector<Keys> run() {
        for (std::size_t before = 0; before != costOf(m_keys) && hasWorkLeft();) {
            before = costOf(m_keys);
            m_here = m_trial.start();
            for (std::size_t at = 0; at < m_keys.size() && hasWorkLeft();) {
                if (!improveAt(at)) {
                    for (const std::size_t end = endOfRuns(at, 1); at < end; ++at) {
                        m_trial.advance(m_here, m_keys[at]);
                    }
                }
            }
        }
        return m_keys;
    }

private:
    [[nodiscard]] bool hasWorkLeft() const { return m_work < mostWork && !m_stop.stop_requested(); }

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
        for (const int runs : {32, 12, 6, 3, 2, 1}) {
            const std::size_t end = endOfRuns(at, runs);
            if (std::exchange(tried, end) == end) {
                continue;
            }
            const Keys after = end < m_keys.size() ? m_keys[end] : m_keys.back();
            std::vector<std::vector<Keys>> edits{{}};
            for (const Keys lane : {Keys{0xff}, lanes[0], lanes[1], lanes[2]}) {
                for (const Keys fill : {before, after, Keys{0}}) {
                    std::vector<Keys> edit(m_keys.begin() + at, m_keys.begin() + end);
                    std::ranges::for_each(edit, [&](Keys& held) { held = (held & ~lane) | (fill & lane); });
                    if (std::ranges::count(edits, edit) == 0) {
                        edits.push_back(std::move(edit));
                    }
                }
            }
            if (runs > 1) { // The same ticks of each input, but each in one piece.
                std::vector<Keys>& gathered = edits.emplace_back(m_keys.begin() + at, m_keys.begin() + end);
                std::ranges::stable_sort(gathered, {},
                                         [&](Keys held) { return std::tuple(held != before, held == after, held); });
            }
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
        std::vector<BodyState> way;
        if (!playsThrough(keys, at, at + edit.size(), cut, way)) {
            return false;
        }
        keys.resize(at + way.size());
        if (costOf(keys) >= cost || way.back().health < m_way.back().health) {
            return false;
        }
        m_keys = std::move(keys);
        m_way.resize(at);
        m_way.insert(m_way.end(), way.begin(), way.end());
        return true;
    }

    /// Plays `keys` from `at`, and fills `way`. From `joins` on they are the old ones, `cut` ticks earlier.
    bool playsThrough(const std::vector<Keys>& keys, std::size_t at, std::size_t joins, std::size_t cut,
                      std::vector<BodyState>& way) {
        Trial::Position position = m_here;
        // With nothing else that changes, a player that is back on the old way stays on it.
        const bool canRejoin =
            !m_timed && m_level.doors().empty() && std::ranges::all_of(m_level.bodies(), [&](const Body& body) {
                return &body == &m_level.bodies()[m_player] || (cut == 0 && body.motion == MotionKind::Path);
            });
        for (std::size_t tick = at; tick < keys.size(); ++tick) {
            m_work += 3 + std::ssize(position.state.bodies);
            const Outcome outcome = m_trial.advance(position, keys[tick]);
            const BodyState& now = way.emplace_back(position.state.bodies[m_player]);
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
            if (length(now.at - m_way[tick + cut].at) > farthestDrift) {
                return false;
            }
        }
        return false;
    }

    const Level& m_level;
    Trial m_trial;
    const std::stop_token& m_stop;
    bool m_timed; ///< The target looks at the tick count.
    std::vector<Keys> m_keys;
    Trial::Position m_here;       ///< Just before the tick that is being edited.
    std::size_t m_player = 0;     ///< The first.
    std::vector<BodyState> m_way; ///< Its state after each tick.
    std::int64_t m_work = 0;
};

} // namespace

std::vector<Keys> tidied(const Level& level, const Target& target, std::vector<Keys> keys,
                         const std::stop_token& stop) {
    if (keys.empty() || keys.size() > longestTake || std::ranges::none_of(level.bodies(), isPlayer, &Body::motion)) {
        return keys;
    }
    std::vector<Keys> tidy = Tidier(level, target, keys, stop).run();
    const std::optional<Tick> end = Trial(level, target).replay(tidy);
    tidy.resize(end.value_or(0));
    return end ? tidy : keys;
}

} // namespace graze::core
