#include "analysis/solver/state_key.h"

namespace graze::core {
namespace {

constexpr double exactGrain = 1e-7; // px; above rounding noise, below the tolerance of a touch
constexpr double lookAhead = 4;     // ticks

} // namespace

struct StateKeys::Builder {
    Digest bucket;
    Digest exact;
    Digest region;
    StateKey key;
    Box players;

    void add(std::int64_t value) {
        bucket.add(value);
        exact.add(value);
    }
    void add(double value, double grain) {
        bucket.add(stepOf(value, std::max(grain, exactGrain)));
        exact.add(stepOf(value, exactGrain));
    }
    void add(Vec2 value, Vec2 grain) {
        add(value.x, grain.x);
        add(value.y, grain.y);
    }
    void addCount(std::int64_t ticks, int hold) {
        bucket.add((ticks + hold - 1) / hold);
        exact.add(ticks);
    }
};

StateKeys::StateKeys(const Puzzle& puzzle, const Grain& grain, std::vector<bool> livePaths)
    : m_puzzle(puzzle), m_grain(grain), m_livePaths(std::move(livePaths)) {
    for (const int player : puzzle.players) {
        const Body& body = puzzle.body(player);
        const Vec2 size = body.hull->bounds().size();
        m_regionSide = std::clamp(2.5 * std::min(size.x, size.y), 8.0, 256.0);
        if (body.motion == MotionKind::Grid) {
            m_pressable |= bitOf(Key::Left) | bitOf(Key::Right) | bitOf(Key::Up) | bitOf(Key::Down);
        } else if (body.motion != MotionKind::Walk) {
            m_pressable |= bitOf(Key::Jump);
        }
    }
    if (puzzle.isQuery() && puzzle.target.query.subject == Subject::End) {
        m_endingContacts = Query{{}, false, Subject::Contact, puzzle.target.query.conditions, {}};
    }
}

StateKey StateKeys::of(const Trial::Position& position) const {
    const State& state = position.state;
    Builder builder;
    for (const int player : m_puzzle.players) {
        const bool lost = isLost(state, player) || state.isGone(m_puzzle.body(player).door);
        builder.add(lost ? 1 : 0);
        if (!lost) {
            addPlayer(builder, state, player);
        }
    }
    addOthers(builder, state);
    addHistory(builder, position);
    builder.key.bucket = builder.bucket.value();
    builder.key.exact = builder.exact.value();
    builder.key.region = builder.region.value();
    return builder.key;
}

bool StateKeys::isLost(const State& state, int player) const {
    return m_puzzle.arena && m_puzzle.body(player).motion == MotionKind::Platformer &&
           state.bodies[player].at.y > m_puzzle.arena->max.y && !state.bodies[player].grounded;
}

void StateKeys::addPlayer(Builder& key, const State& state, int index) const {
    const BodyState& own = state.bodies[index];
    const Body& body = m_puzzle.body(index);
    const auto slides = [&] {
        return m_puzzle.hasIce && m_puzzle.isNear(state, index, [](const Surface& s) { return s.friction != 1; });
    };
    // Without inertia the next tick's speed comes from the keys alone.
    Vec2 velocity;
    if (const auto* walk = std::get_if<Walk>(&body.source->motion)) {
        velocity = walk->accel || slides() ? own.velocity : Vec2{};
    } else if (const auto* platformer = std::get_if<Platformer>(&body.source->motion)) {
        const bool mayStand = own.grounded || own.climbing || !m_puzzle.bouncers.empty() ||
                              m_puzzle.players.size() > 1 || m_puzzle.isByPath(state, index);
        const bool inert = platformer->airAccel || (mayStand && (platformer->accel || slides()));
        velocity = {inert ? own.velocity.x : 0, own.velocity.y};
        key.add(own.coyote > 0 || own.climbing ? own.jumpsUsed : std::max(1, own.jumpsUsed));
        key.addCount(own.coyote, m_grain.hold);
        key.addCount(own.buffer, m_grain.hold);
    } else if (body.motion == MotionKind::Orbit) {
        key.add(own.force, m_grain.speed.y);
        key.add(own.height, m_grain.place);
        key.add(own.jumpsUsed);
        if (m_puzzle.isQuery() && m_puzzle.target.query.text.find("angle") != std::string::npos) {
            key.add(own.angle, m_grain.place);
        }
    }
    key.add(own.at + own.remainder, {m_grain.place, m_grain.place});
    if (body.method == Method::Pixel) {
        key.add(own.at, {m_grain.place, m_grain.place});
    }
    key.add(velocity, m_grain.speed);
    std::int64_t flags = own.wait;
    for (const bool flag : {own.stuck, own.grounded, own.climbing, own.jumping, own.cutPending}) {
        flags = flags * 2 + (flag ? 1 : 0);
    }
    key.add(flags);
    if (m_puzzle.isQuery() || m_puzzle.players.size() > 1) {
        key.add(own.health, 0);
    } else {
        key.key.health = own.health;
    }
    if (index == m_puzzle.players.front()) {
        key.key.lead = own.at + own.remainder + velocity * lookAhead;
    }
    key.region.add(stepOf(own.at.x, m_regionSide));
    key.region.add(stepOf(own.at.y, m_regionSide) * 2 + (own.grounded || own.climbing ? 1 : 0));
    key.players = key.players.joined(body.boundsAt(own.at));
}

void StateKeys::addOthers(Builder& key, const State& state) const {
    const Box close = key.players.grown(2 * m_regionSide);
    const Box noticed = key.players.grown(m_grain.notice);
    const bool coarse = m_grain.notice != infinity && !m_puzzle.watchesOthers;
    for (std::size_t i = 0; i < m_puzzle.paths.size(); ++i) {
        const int index = m_puzzle.paths[i];
        const Box& zone = m_puzzle.pathZones[i];
        const double travelled = state.bodies[index].travelled;
        if (state.isGone(m_puzzle.body(index).door) || !(coarse ? zone.meets(noticed) : m_livePaths[i])) {
            continue;
        }
        key.add(travelled, m_grain.place);
        if (zone.meets(close)) {
            key.region.add(stepOf(travelled, m_regionSide));
        }
    }
    for (const int index : m_puzzle.bouncers) {
        const BodyState& own = state.bodies[index];
        if (!coarse || m_puzzle.boxOf(state, index).meets(noticed)) {
            key.add(own.at, Vec2{m_grain.place, m_grain.place} * (coarse ? 2 : 1));
            key.add(own.velocity, m_grain.speed);
            key.add(index * 2 + (own.dead ? 1 : 0));
        }
    }
    for (const int index : m_puzzle.spikes) {
        key.add(state.bodies[index].bearing, 0);
        key.add(state.bodies[index].armed ? 1 : 0);
        key.region.add(stepOf(state.bodies[index].bearing, 90));
    }
    if (!m_puzzle.spikes.empty()) {
        Random random = state.random;
        key.add(random.next());
        key.add(random.next());
    }
}

void StateKeys::addHistory(Builder& key, const Trial::Position& position) const {
    const State& state = position.state;
    key.add(state.input.keys & m_pressable);
    for (const Door door : state.doors) {
        const bool open = door == Door::Opening || door == Door::Open;
        key.add(open ? 1 : 0);
        key.region.add(open ? 1 : 0);
    }
    if (m_puzzle.horizon > 0) {
        key.addCount(std::min(state.tick, m_puzzle.horizon), m_grain.hold);
        key.region.add(std::min(state.tick, m_puzzle.firstTick) / 16);
    }
    // Whether a contact is new matters to damage, and to queries.
    const Query& query = m_puzzle.target.query;
    const bool all = m_puzzle.isQuery() && query.subject != Subject::Body && query.subject != Subject::Tick;
    if (all || m_puzzle.hasDamage) {
        for (const ContactKey& contact : state.contacts) {
            const auto hurts = [&] {
                if (contact.bKind == Thing::Kind::Cell) {
                    return std::ranges::any_of(m_puzzle.level.tilesOf(contact.b).tiles(), [&](const auto& tile) {
                        return tile.name == contact.tile && tile.type.surface.damage > 0;
                    });
                }
                const ObjectList& objects = m_puzzle.level.scene().objects;
                return contact.bKind == Thing::Kind::Object &&
                       (objects[contact.b].surface.damage > 0 || objects[contact.a].surface.damage > 0);
            };
            if (all || hurts()) {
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
