#include "analysis/solver/state_key.h"
#include "analysis/zones.h"

#include <bit>

namespace graze::core {
namespace {

constexpr double lookAhead = 4; // ticks

/// All that a motion could have stored, which is sound for any.
Vec2 addWholeState(const SearchedBody& body, StateDigest& digest) {
    const BodyState& state = body.state();
    for (const std::int64_t word :
         std::bit_cast<std::array<std::int64_t, sizeof(state.ownBytes) / 8>>(state.ownBytes)) {
        digest.add(word);
    }
    digest.add(state.angle, 0);
    return state.velocity;
}

std::int64_t numberOf(const Thing& thing) {
    Digest digest;
    digest.add(std::int64_t{thing.index} * 4 + static_cast<int>(thing.kind));
    digest.add((std::int64_t{thing.cell.row} << 32) + thing.cell.column);
    return static_cast<std::int64_t>(digest.value());
}

std::int64_t flagsOf(const BodyState& state) {
    std::int64_t flags = 0;
    for (const bool flag : {state.dead, state.stuck, state.grounded, state.climbing, state.armed}) {
        flags = flags * 2 + (flag ? 1 : 0);
    }
    return flags;
}

} // namespace

struct StateKeys::Builder : StateDigest {
    StateKey key;
    Box players;
};

StateKeys::StateKeys(const SearchProblem& problem, const Resolution& resolution, std::vector<bool> livePaths)
    : m_problem(problem), m_resolution(resolution), m_livePaths(std::move(livePaths)) {
    for (const int player : problem.players) {
        const Body& body = problem.body(player);
        const Vec2 size = body.box.size();
        m_regionSide = std::clamp(2.5 * std::min(size.x, size.y), 8.0, 256.0);
        m_pressable |= keysOf(body.source->motion) & ~problem.hints(player).pressesIgnored;
    }
    if (problem.isQuery() && problem.target.query.subject == Subject::End) {
        m_endingContacts = Query{{}, false, Subject::Contact, problem.target.query.conditions, {}};
    }
}

StateKey StateKeys::of(const Rollout::Position& position) const {
    const State& state = position.state;
    Builder builder{{m_resolution}};
    for (const int player : m_problem.players) {
        const bool lost = isLost(state, player) || state.isGone(m_problem.body(player).door);
        builder.add(lost ? 1 : 0);
        if (!lost) {
            addPlayer(builder, state, player);
        }
    }
    addPaths(builder, state);
    addOthers(builder, state);
    addVanished(builder, state);
    addHistory(builder, position);
    builder.key.bucket = builder.bucket.value();
    builder.key.exact = builder.exact.value();
    builder.key.region = builder.region.value();
    return builder.key;
}

bool StateKeys::isLost(const State& state, int player) const {
    return m_problem.arena && m_problem.hints(player).jumpModel != nullptr &&
           state.bodies[player].at.y > m_problem.arena->max.y && !state.bodies[player].grounded;
}

/// Returns the part of the velocity that counts.
Vec2 StateKeys::addBody(Builder& key, const State& state, int index, double placeStep) const {
    const BodyState& own = state.bodies[index];
    const auto addState = m_problem.hints(index).addState;
    const Vec2 velocity = (addState != nullptr ? addState : addWholeState)({m_problem, state, index}, key);
    key.add(own.at + own.remainder, {placeStep, placeStep});
    if (m_problem.body(index).method == Method::Pixel) {
        key.add(own.at, {placeStep, placeStep});
    }
    key.add(velocity, m_resolution.speed);
    key.add(flagsOf(own));
    return velocity;
}

void StateKeys::addPlayer(Builder& key, const State& state, int index) const {
    const BodyState& own = state.bodies[index];
    const Vec2 velocity = addBody(key, state, index, m_resolution.place);
    if (m_problem.isQuery() || m_problem.players.size() > 1) {
        key.add(own.health, 0);
    } else {
        key.key.health = own.health;
    }
    if (index == m_problem.players.front()) {
        key.key.lead = own.at + own.remainder + velocity * lookAhead;
    }
    key.region.add(stepOf(own.at.x, m_regionSide));
    key.region.add(stepOf(own.at.y, m_regionSide) * 2 + (own.grounded || own.climbing ? 1 : 0));
    key.players = key.players.joined(m_problem.boxOf(state, index));
}

/// A coarse pass leaves out what is far from the players.
bool StateKeys::isCoarse() const {
    return m_resolution.notice != infinity && !m_problem.watchesOthers;
}

void StateKeys::addPaths(Builder& key, const State& state) const {
    const Box close = key.players.grown(2 * m_regionSide);
    const Box noticed = key.players.grown(m_resolution.notice);
    for (std::size_t i = 0; i < m_problem.paths.size(); ++i) {
        const int index = m_problem.paths[i];
        const Box& zone = m_problem.pathZones[i];
        if (state.isGone(m_problem.body(index).door) || !(isCoarse() ? zone.meets(noticed) : m_livePaths[i])) {
            continue;
        }
        const auto phaseOf = m_problem.hints(index).phase;
        if (phaseOf == nullptr) {
            addBody(key, state, index, m_resolution.place);
            continue;
        }
        const double phase = phaseOf(state.bodies[index]);
        key.add(phase, m_resolution.place);
        if (zone.meets(close)) {
            key.region.add(stepOf(phase, m_regionSide));
        }
    }
}

void StateKeys::addOthers(Builder& key, const State& state) const {
    const Box noticed = key.players.grown(m_resolution.notice);
    for (const int index : m_problem.roamers) {
        if (!state.isGone(m_problem.body(index).door) &&
            (!isCoarse() || m_problem.boxOf(state, index).meets(noticed))) {
            key.add(index);
            addBody(key, state, index, m_resolution.place * (isCoarse() ? 2 : 1));
        }
    }
    const std::vector<int>& props = m_problem.level.groups().props;
    for (const int index : props) {
        if (const auto addState = m_problem.hints(index).addState) {
            addState({m_problem, state, index}, key);
        } else {
            addBody(key, state, index, m_resolution.place);
        }
    }
    if (!props.empty() || m_problem.countsEverything) {
        Random random = state.random;
        key.add(random.next());
        key.add(random.next());
    }
}

/// A coarse pass leaves out what has crumbled or been stomped far from the players.
void StateKeys::addVanished(Builder& key, const State& state) const {
    const Level& level = m_problem.level;
    const Box noticed = key.players.grown(m_resolution.notice);
    Digest progress;
    const auto add = [&](const Thing& thing, DoorRole role) {
        const bool counts = role == DoorRole::Progress ||
                            (role == DoorRole::Passing &&
                             (!isCoarse() || (!roams(level, thing) && zoneOf(level, thing).meets(noticed))));
        if (counts) {
            key.add(numberOf(thing));
        }
        return counts;
    };
    for (std::size_t door = 0; door < state.doors.size(); ++door) {
        const Thing thing = Thing::object(level.doors()[door]);
        if (isOpenOrOpening(state.doors[door]) && add(thing, m_problem.doorRoles[door]) &&
            m_problem.doorRoles[door] == DoorRole::Progress) {
            progress.add(numberOf(thing));
        }
    }
    for (const Vanishing& own : state.vanishing) {
        if (const DoorRole role = m_problem.roleOf(own.thing); add(own.thing, role)) {
            key.addCount(own.goneIn - (own.goneIn == 1 && own.backIn == Vanishing::never ? 1 : 0));
            key.addCount(own.backIn + 1);
            if (role == DoorRole::Progress && own.thing.isCell()) {
                progress.add(numberOf(own.thing));
            }
        }
    }
    for (std::size_t name = 0; name < state.pickups.size(); ++name) {
        key.add(m_problem.neededNames[name] ? state.pickups[name] : 0);
    }
    key.key.progress = progress.value();
    key.region.add(static_cast<std::int64_t>(progress.value()));
}

bool StateKeys::actsWhenNew(const ContactKey& contact) const {
    const Level& level = m_problem.level;
    const auto acts = [&](const Surface& surface) {
        return surface.damage > 0 || (level.hasMechanics() && (surface.goal || surface.spring || surface.checkpoint ||
                                                               !surface.pickup.empty()));
    };
    if (contact.bKind == Thing::Kind::Cell) {
        return std::ranges::any_of(level.tilesOf(contact.b).tiles(), [&](const auto& tile) {
            return tile.name == contact.tile && acts(tile.type.surface);
        });
    }
    const auto objectActs = [&](int index) {
        const Object& object = level.scene().objects[index];
        return acts(object.surface) || (level.hasMechanics() && (!object.leadsTo.empty() || !object.opens.empty()));
    };
    return contact.bKind == Thing::Kind::Object && (objectActs(contact.b) || objectActs(contact.a));
}

void StateKeys::addHistory(Builder& key, const Rollout::Position& position) const {
    const State& state = position.state;
    key.add(state.input.keys & (m_problem.countsEverything ? everyKey : m_pressable));
    for (const Destinations& own : state.destinations) {
        key.add(own.portalEnd);
        if (own.checkpoint && (m_problem.isQuery() || m_problem.countsEverything)) { // Else only a death would tell.
            key.add(numberOf(*own.checkpoint));
        }
    }
    if (m_problem.horizon > 0) {
        key.addCount(std::min(state.tick, m_problem.horizon));
        key.region.add(std::min(state.tick, m_problem.firstTick) / 16);
    }
    // Whether a contact is new matters to damage, to mechanics and to queries.
    const Query& query = m_problem.target.query;
    const bool all = m_problem.countsEverything ||
                     (m_problem.isQuery() && query.subject != Subject::Body && query.subject != Subject::Tick);
    if (all || m_problem.hasDamage || m_problem.level.hasMechanics()) {
        for (const ContactKey& contact : state.contacts) {
            if (all || actsWhenNew(contact)) {
                key.add((std::int64_t{contact.cell.row} << 32) + contact.cell.column);
                key.add((std::int64_t{contact.a} << 32) + contact.b);
                key.add((std::int64_t{contact.tile} << 8) + static_cast<int>(contact.bKind) * 16 +
                        static_cast<int>(contact.kind) * 4 + static_cast<int>(contact.side));
            }
        }
    }
    if (m_endingContacts) {
        for (const int item : m_endingContacts->matchingItems({position.frame, position.frame})) {
            key.add(item);
        }
    }
}

} // namespace graze::core
