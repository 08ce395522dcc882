#include "analysis/solver/pass.h"

#include "analysis/solver/moves.h"

#include <bit>

namespace graze::core {
namespace {

constexpr int longestHold = 4096;   // ticks
constexpr double turnsPerPx = 0.25; // that a region is ahead for being nearer the target
constexpr double doorBonus = 64;    // turns
constexpr float changeCost = 3;     // ticks that a change of input is worth
constexpr float damageCost = 8;     // ticks that a point of health is worth

/// Bodies moved between looks at the budget. Among thousands of edges a tick takes milliseconds.
constexpr std::size_t workPerLook = 32;

} // namespace

SearchContext::SearchContext(const SearchProblem& asked, const Budget& allowed, const Progress& told)
    : problem(asked),
      budget(allowed),
      progress(told),
      heuristic(asked, goesOnUntil(0.5)),
      touchedPaths(asked.paths.size(), asked.needsEveryPath) {
    for (const Thing& thing : problem.target.things.size() > 1 ? problem.target.things : std::vector<Thing>()) {
        things.push_back({thing});
    }
    thingKeys.resize(things.size());
    thingsOpen = things.size();
    for (const int player : problem.players) {
        const Vec2 size = problem.body(player).box.size();
        m_reachSide = std::max(1.0, std::min(size.x, size.y) / 2);
    }
}

bool SearchContext::tick() {
    m_work += 1 + problem.level.bodies().size();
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

GoesOn SearchContext::goesOnUntil(double share) const {
    return [this, share] {
        const double time = budget.timeSpent ? budget.timeSpent() : 0;
        const double count = static_cast<double>(states) / static_cast<double>(budget.states);
        return progress.reach(std::min(1.0, std::max(time, count))) && time < share;
    };
}

void SearchContext::cover(const Box& player) {
    Digest square;
    square.add(stepOf(player.min.x, m_reachSide));
    square.add(stepOf(player.min.y, m_reachSide));
    Box& box = m_reach[square.value()];
    box = box.joined(player);
}

std::vector<Box> SearchContext::reach() const {
    std::vector<Box> boxes;
    boxes.reserve(m_reach.size());
    for (const auto& entry : m_reach) {
        boxes.push_back(entry.second);
    }
    std::ranges::sort(boxes, {}, [](const Box& box) { return std::tie(box.min.y, box.min.x); });
    return boxes;
}

Pass::Pass(SearchContext& context, const Resolution& resolution)
    : m_context(context),
      m_problem(context.problem),
      m_resolution(resolution),
      m_livePaths(context.touchedPaths),
      m_keys(m_problem, resolution, m_livePaths),
      m_rollout(m_problem.level, m_problem.target),
      m_from(m_rollout.start()),
      m_now(m_from),
      m_before(m_from.state),
      m_packer(m_from.state),
      m_seen(resolution.notice == infinity ? resolution.place / 2 : 0) {
    // The start is not marked as seen: coming back to it is a frame like any other, on which the target may match.
    open({}, m_keys.of(m_now), 0);
}

Pass::Status Pass::run(int turns) {
    for (; turns > 0 && m_status == Status::Open && !m_context.limit; --turns) {
        if (m_frontier.empty()) {
            m_status = Status::Exhausted;
        } else {
            expand(m_frontier.pop());
        }
    }
    if (m_closest) {
        m_context.closestKeys = keysTo(*m_closest);
        m_closest.reset();
    }
    return m_status;
}

void Pass::expand(const Frontier::Entry& entry) {
    m_context.bytes -= std::min(m_context.bytes, entry.state.size());
    m_packer.unpack(entry.state, m_from.state);
    if (m_rollout.looksBack() && entry.node == 0) {
        m_from = m_rollout.start();
    } else if (m_rollout.looksBack()) {
        m_rollout.arrive(m_from, m_nodes[entry.node].keys);
    }
    const StateKey from = m_keys.of(m_from);
    listMoves(m_problem, m_from.state, m_moves);
    for (std::size_t i = 0; i < m_moves.list().size() && m_status == Status::Open; ++i) {
        follow(entry, from, m_moves.list()[i]);
    }
}

/// Holds `keys` for the resolution's ticks, and then until the state is in another bucket. Otherwise a body that
/// accelerates slowly would seem not to move at all.
void Pass::follow(const Frontier::Entry& entry, const StateKey& from, Keys keys) {
    m_now.state = m_from.state;
    if (m_rollout.looksBack()) {
        m_now.frame = m_from.frame;
    }
    std::uint64_t landmark = from.exact; // Renewed after 1, 2, 4, ... ticks, which finds any cycle.
    for (Node node{entry.node, 1, keys}; m_context.tick(); ++node.ticks) {
        if (m_rollout.looksBack()) {
            m_before = m_now.state;
        }
        const Outcome outcome = m_rollout.advance(m_now, keys);
        if (outcome == Outcome::Reached) {
            m_solution = keysTo(node);
            m_status = m_rollout.replay(m_solution) ? Status::Found : Status::Open;
            return;
        }
        if (outcome == Outcome::Open && !m_context.things.empty()) {
            noteThings(node);
        }
        if (!isWorthFollowing() || outcome == Outcome::Died) {
            return;
        }
        if (node.ticks < m_resolution.hold && !hasChangedFooting()) {
            continue;
        }
        const StateKey key = m_keys.of(m_now);
        const bool moved = key.bucket != from.bucket || key.health != from.health;
        if (moved ? m_seen.admit(key) : node.ticks == longestHold) {
            const float change = keys != m_from.state.input.keys ? changeCost : 0;
            const float damage = damageCost * static_cast<float>(from.health - key.health);
            open(node, key, entry.cost + static_cast<float>(node.ticks) + change + damage);
        } else if (m_resolution.notice != infinity) {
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
    bool inArena = !m_problem.arena;
    for (const int player : m_problem.players) {
        const Body& body = m_problem.body(player);
        const Box box = m_problem.boxOf(state, player);
        inArena = inArena || m_problem.arena->meets(box);
        if (m_problem.paths.empty()) {
            continue;
        }
        // A bent way, or a blocked one, lies within the length of the wanted move.
        const Track& track = m_rollout.scratch().tracks[player];
        const Box own = body.source->hurtbox ? body.source->hurtbox->box().joined(body.box) : body.box;
        const Box swept =
            own.movedBy(track.start).joined(box).grown(length(track.wanted - track.start) + m_problem.slack);
        for (std::size_t i = 0; i < m_livePaths.size(); ++i) {
            if (!m_livePaths[i] && m_problem.pathZones[i].meets(swept)) {
                m_context.touchedPaths[i] = true;
                m_status = m_resolution.notice == infinity && m_status == Status::Open ? Status::Outdated : m_status;
            }
        }
    }
    m_context.strayed = m_context.strayed || !inArena;
    return inArena && state.tick < m_problem.lastTick && !isWasted(m_problem, state);
}

bool Pass::hasChangedFooting() const {
    return std::ranges::any_of(m_problem.players, [&](int player) {
        return m_now.state.bodies[player].grounded && !m_from.state.bodies[player].grounded;
    });
}

void Pass::open(const Node& node, const StateKey& key, float cost) {
    if (m_context.states >= m_context.budget.states || m_nodes.size() == std::numeric_limits<std::uint32_t>::max()) {
        m_context.limit = Limit::States;
        return;
    }
    ++m_context.states;
    const auto index = static_cast<std::uint32_t>(m_nodes.size());
    m_nodes.push_back(node);
    std::string packed = m_packer.pack(m_rollout.looksBack() ? m_before : m_now.state);
    m_context.bytes += packed.size();
    m_frontier.push(key.region, {cost, index, std::move(packed)}, [&] { return rankOf(m_now.state, key.progress); });
    noteCloseness(node);
}

double Pass::rankOf(const State& state, std::uint64_t progress) {
    const double own = turnsPerPx * m_context.heuristic.distance(state, progress);
    // An opened door or a key is progress, however far the next aim is.
    return own + m_offsets.try_emplace(progress, m_frontier.rank() - doorBonus - own).first->second;
}

void Pass::noteThings(const Node& node) {
    for (const std::size_t index : m_rollout.thingsReached(m_now.state)) {
        if (m_context.things[index].verdict == Verdict::Undecided) {
            m_context.things[index].verdict = Verdict::Found;
            m_context.thingKeys[index] = keysTo(node);
            m_status = --m_context.thingsOpen == 0 ? Status::Found : m_status;
        }
    }
}

void Pass::noteCloseness(const Node& node) {
    for (const int player : m_problem.players) {
        const Box box = m_problem.boxOf(m_now.state, player);
        m_context.cover(box);
        const double closeness =
            m_context.heuristic.hasAims() ? m_context.heuristic.closeness(m_now.state, player) : infinity;
        if (closeness < m_context.closest - 0.01) {
            m_context.closest = closeness;
            m_context.closestPlayer = box;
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
