#include "analysis/solver/rollout.h"

#include "analysis/audit/audit.h"
#include "sim/step.h"

namespace graze::core {

Rollout::Rollout(const Level& level, const Target& target)
    : m_level(level),
      m_target(target),
      m_looksBack(target.kind == Target::Kind::Query &&
                  (target.query.subject == Subject::End || target.query.needsFindings())) {}

Rollout::Position Rollout::start() const {
    Position position{startState(m_level), {}};
    if (m_looksBack) {
        position.frame = frameOf(m_level, position.state, m_scratch);
    }
    return position;
}

Outcome Rollout::advance(Position& position, Keys keys) {
    step(m_level, position.state, {keys, std::nullopt}, m_scratch, nullptr);
    bool died = false;
    bool scored = false;
    for (const Event& event : m_scratch.events) {
        scored = scored || event.type == EventType::Goal;
        died = died || (event.type == EventType::Death && isPlayer(m_level.bodies()[m_level.bodyOf(event.a)].motion));
    }
    // A query may be about the death itself, so only one in an earlier tick counts against it.
    if (m_target.kind == Target::Kind::Query && matches(position)) {
        return Outcome::Reached;
    }
    if (died) {
        return Outcome::Died;
    }
    const bool reached = m_target.kind == Target::Kind::Goal ? scored
                         : m_target.things.size() == 1       ? !thingsReached(position.state).empty()
                                                             : isInPlace(position.state);
    return reached ? Outcome::Reached : Outcome::Open;
}

std::vector<std::size_t> Rollout::thingsReached(const State& state) const {
    std::vector<std::size_t> reached;
    const auto add = [&](const Thing& thing) {
        const auto found = std::ranges::lower_bound(m_target.things, thing);
        if (found != m_target.things.end() && *found == thing) {
            reached.push_back(static_cast<std::size_t>(found - m_target.things.begin()));
        }
    };
    for (const Event& event : m_scratch.events) {
        if (event.b &&
            (event.type == EventType::Goal || event.type == EventType::Pickup || event.type == EventType::Checkpoint)) {
            add(*event.b);
        }
    }
    // The cells of one goal make one contact, which names only the first of them.
    for (const Contact& contact : m_scratch.contacts) {
        const int body = m_level.bodyOf(contact.a);
        if (contact.b.isCell() && m_level.surfaceOf(contact.b).goal && isPlayer(m_level.bodies()[body].motion)) {
            const Convex shape = m_level.bodies()[body].shapeAt(state.bodies[body].at);
            m_level.forEdgesAndCells(shape.bounds(), [&](const Obstacle& cell) {
                if (isSameThing(m_level.scene(), cell.thing, contact.b) &&
                    (cell.thing == contact.b || approach(shape, cell.shape, touchTolerance).apart.distance <=
                                                    (cell.surface->solid ? touchTolerance : -touchTolerance))) {
                    add(cell.thing);
                }
            });
        }
    }
    return reached;
}

void Rollout::arrive(Position& position, Keys keys) {
    step(m_level, position.state, {keys, std::nullopt}, m_scratch, nullptr);
    position.frame = frameOf(m_level, position.state, m_scratch);
}

std::optional<Tick> Rollout::replay(std::span<const Keys> keys) {
    Position position = start();
    for (const Keys held : keys) {
        if (const Outcome outcome = advance(position, held); outcome != Outcome::Open) {
            return outcome == Outcome::Reached ? std::optional(position.state.tick) : std::nullopt;
        }
    }
    return std::nullopt;
}

bool Rollout::isInPlace(const State& state) const {
    if (m_target.place.empty()) {
        return false;
    }
    for (std::size_t index = 0; index < state.bodies.size(); ++index) {
        const Body& body = m_level.bodies()[index];
        const Box box = body.boundsAt(state.bodies[index].at);
        if (isPlayer(body.motion) &&
            m_target.place.meets(m_target.kind == Target::Kind::Stand ? Box::at(box.centre()) : box)) {
            return true;
        }
    }
    return false;
}

bool Rollout::matches(Position& position) {
    Frame now = frameOf(m_level, position.state, m_scratch);
    if (!m_looksBack) {
        return m_target.query.matches({now, now});
    }
    const std::vector<Finding> findings =
        m_target.query.needsFindings() ? auditStep(m_level, position.frame, now) : std::vector<Finding>();
    const bool found = m_target.query.matches({position.frame, now, findings});
    position.frame = std::move(now);
    return found;
}

std::vector<Keys> keysOf(const InputTrack& track) {
    std::vector<Keys> keys;
    for (const InputTrack::Line& line : track.lines()) {
        keys.resize(line.last, line.input.keys);
    }
    return keys;
}

InputTrack trackOf(std::span<const Keys> keys) {
    InputTrack track;
    for (auto from = keys.begin(); from != keys.end();) {
        const auto to = std::find_if(from, keys.end(), [&](Keys held) { return held != *from; });
        track.append(to - from, {*from, std::nullopt});
        from = to;
    }
    return track;
}

} // namespace graze::core
