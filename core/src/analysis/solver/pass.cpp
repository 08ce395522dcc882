#include "analysis/solver/pass.h"

#include "analysis/solver/moves.h"

#include <bit>

namespace graze::core {
namespace {

constexpr int longestHold = 4096;         // ticks
constexpr double turnsPerPx = 0.5;        // that a region is ahead for being nearer the target
constexpr double doorBonus = 64;          // turns
constexpr float changeCost = 3;           // ticks that a change of input is worth
constexpr float damageCost = 8;           // ticks that a point of health is worth
constexpr std::size_t workPerLook = 2048; // bodies moved between looks at the budget

} // namespace

Expedition::Expedition(const Puzzle& asked, const Budget& allowed, const Progress& told)
    : puzzle(asked),
      budget(allowed),
      progress(told),
      guide(asked),
      touchedPaths(asked.paths.size(), asked.needsEveryPath) {
    for (const int player : puzzle.players) {
        const Vec2 size = puzzle.body(player).hull->bounds().size();
        m_reachSide = std::max(1.0, std::min(size.x, size.y) / 2);
    }
}

bool Expedition::tick() {
    m_work += 1 + puzzle.level.bodies().size();
    if (m_work >= workPerLook && !limit) {
        m_work = 0;
        const double time = budget.timeSpent ? budget.timeSpent() : 0;
        const double memory = static_cast<double>(bytes + m_reach.size() * 128) / static_cast<double>(budget.bytes);
        const double count = static_cast<double>(states) / static_cast<double>(budget.states);
        if (!progress.reach(std::min(1.0, std::max(time, count)))) {
            limit = Limit::Cancelled;
        } else if (time >= 1 || memory >= 1) {
            limit = time >= 1 ? Limit::Seconds : Limit::Memory;
        }
    }
    return !limit;
}

void Expedition::cover(const Box& player) {
    Digest square;
    square.add(stepOf(player.min.x, m_reachSide));
    square.add(stepOf(player.min.y, m_reachSide));
    Box& box = m_reach[square.value()];
    box = box.joined(player);
}

std::vector<Box> Expedition::reach() const {
    std::vector<Box> boxes;
    boxes.reserve(m_reach.size());
    for (const auto& entry : m_reach) {
        boxes.push_back(entry.second);
    }
    std::ranges::sort(boxes, {}, [](const Box& box) { return std::tie(box.min.y, box.min.x); });
    return boxes;
}

Pass::Pass(Expedition& expedition, const Grain& grain)
    : m_shared(expedition),
      m_puzzle(expedition.puzzle),
      m_grain(grain),
      m_livePaths(expedition.touchedPaths),
      m_keys(m_puzzle, grain, m_livePaths),
      m_trial(m_puzzle.level, m_puzzle.target),
      m_from(m_trial.start()),
      m_now(m_from),
      m_before(m_from.state),
      m_packer(m_from.state),
      m_seen(grain.notice == infinity ? grain.place / 2 : 0) {
    // The start is not marked as seen: coming back to it is a frame like any other, on which the target may match.
    open({}, m_keys.of(m_now), 0);
}

Pass::Status Pass::run(int turns) {
    for (; turns > 0 && m_status == Status::Open && !m_shared.limit; --turns) {
        if (m_frontier.empty()) {
            m_status = Status::Exhausted;
        } else {
            expand(m_frontier.pop());
        }
    }
    if (m_closest) {
        m_shared.closestKeys = keysTo(*m_closest);
        m_closest.reset();
    }
    return m_status;
}

void Pass::expand(const Frontier::Entry& entry) {
    m_shared.bytes -= std::min(m_shared.bytes, entry.state.size());
    m_packer.unpack(entry.state, m_from.state);
    if (m_trial.looksBack() && entry.node == 0) {
        m_from = m_trial.start();
    } else if (m_trial.looksBack()) {
        m_trial.arrive(m_from, m_nodes[entry.node].keys);
    }
    const StateKey from = m_keys.of(m_from);
    listMoves(m_puzzle, m_from.state, m_moves);
    for (std::size_t i = 0; i < m_moves.size() && m_status == Status::Open; ++i) {
        follow(entry, from, m_moves[i]);
    }
}

/// Holds `keys` for the grain's ticks, and on until the state counts as another: a slow start must not look like none.
void Pass::follow(const Frontier::Entry& entry, const StateKey& from, Keys keys) {
    m_now.state = m_from.state;
    if (m_trial.looksBack()) {
        m_now.frame = m_from.frame;
    }
    std::uint64_t landmark = from.exact; // Renewed after 1, 2, 4, ... ticks, which finds any cycle.
    for (Node node{entry.node, 1, keys}; m_shared.tick(); ++node.ticks) {
        if (m_trial.looksBack()) {
            m_before = m_now.state;
        }
        const Outcome outcome = m_trial.advance(m_now, keys);
        if (outcome == Outcome::Reached) {
            m_solution = keysTo(node);
            m_status = m_trial.replay(m_solution) ? Status::Found : Status::Open;
            return;
        }
        if (!isWorthFollowing() || outcome == Outcome::Died) {
            return;
        }
        if (node.ticks < m_grain.hold && !hasChangedFooting()) {
            continue;
        }
        const StateKey key = m_keys.of(m_now);
        const bool moved = key.bucket != from.bucket || key.health != from.health;
        if (moved ? m_seen.admit(key) : node.ticks == longestHold) {
            const float change = keys != m_from.state.input.keys ? changeCost : 0;
            const float damage = damageCost * static_cast<float>(from.health - key.health);
            open(node, key, entry.cost + static_cast<float>(node.ticks) + change + damage);
        } else if (m_grain.notice != infinity) {
            noteCloseness(node); // A coarse bucket may end a good way short of the wall.
        }
        if (moved || key.exact == landmark || node.ticks == longestHold) {
            return;
        }
        m_seen.noteSkipped();
        landmark = std::has_single_bit(node.ticks) ? key.exact : landmark;
    }
}

/// Also notes where the players have got to.
bool Pass::isWorthFollowing() {
    const State& state = m_now.state;
    bool inArena = !m_puzzle.arena;
    for (const int player : m_puzzle.players) {
        const Body& body = m_puzzle.body(player);
        const Box box = m_puzzle.boxOf(state, player);
        inArena = inArena || m_puzzle.arena->meets(box);
        if (m_puzzle.paths.empty()) {
            continue;
        }
        // A bent way, or a blocked one, lies within the length of the wanted move.
        const Track& track = m_trial.scratch().tracks[player];
        const Box own =
            body.source->hurtbox ? body.source->hurtbox->box().joined(body.hull->bounds()) : body.hull->bounds();
        const Box swept =
            own.movedBy(track.start).joined(box).grown(length(track.wanted - track.start) + m_puzzle.slack);
        for (std::size_t i = 0; i < m_livePaths.size(); ++i) {
            if (!m_livePaths[i] && m_puzzle.pathZones[i].meets(swept)) {
                m_shared.touchedPaths[i] = true;
                m_status = m_grain.notice == infinity ? Status::Outdated : m_status;
            }
        }
    }
    m_shared.strayed = m_shared.strayed || !inArena;
    return inArena && state.tick < m_puzzle.lastTick && !isWasted(m_puzzle, state);
}

bool Pass::hasChangedFooting() const {
    return std::ranges::any_of(m_puzzle.players, [&](int player) {
        return m_now.state.bodies[player].grounded && !m_from.state.bodies[player].grounded;
    });
}

void Pass::open(const Node& node, const StateKey& key, float cost) {
    if (m_shared.states >= m_shared.budget.states || m_nodes.size() == std::numeric_limits<std::uint32_t>::max()) {
        m_shared.limit = Limit::States;
        return;
    }
    ++m_shared.states;
    const auto index = static_cast<std::uint32_t>(m_nodes.size());
    m_nodes.push_back(node);
    std::string packed = m_packer.pack(m_trial.looksBack() ? m_before : m_now.state);
    m_shared.bytes += packed.size();
    m_frontier.push(key.region, {cost, index, std::move(packed)}, [&] { return rankOf(m_now.state); });
    noteCloseness(node);
}

double Pass::rankOf(const State& state) {

    const double own = turnsPerPx * m_shared.guide.distance(state);
    // An opened door is progress, however far the next aim is.
    return own + m_offsets.try_emplace(openedDoorsOf(state), m_frontier.rank() - doorBonus - own).first->second;
}

void Pass::noteCloseness(const Node& node) {
    for (const int player : m_puzzle.players) {
        const Box box = m_puzzle.boxOf(m_now.state, player);
        m_shared.cover(box);
        const double closeness = m_puzzle.aims.empty() ? infinity : m_shared.guide.closeness(m_now.state, player);
        if (closeness < m_shared.closest - 0.01) {
            m_shared.closest = closeness;
            m_shared.closestPlayer = box;
            m_closest = node;
        }
    }
}

std::vector<Keys> Pass::keysTo(Node node) const {
    std::vector<Keys> keys;
    for (; node.ticks > 0; node = m_nodes[node.parent]) {
        keys.insert(keys.end(), node.ticks, node.keys);
    }
    std::ranges::reverse(keys);
    return keys;
}

} // namespace graze::core
