#include "motions/bounce/tick.h"

#include "motions/bounce/impact_queue.h"

// Each bouncer flies straight until an impact, and the impacts of all are taken in time order.

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// After so many hits in a tick a bouncer gives up moving along each further hit's normal.
constexpr int freeHits = 64;

/// Giving up one normal after another never ends in a wedge, so after so many it stands still.
constexpr int mostHits = freeHits + 4;

/// The surface to reflect off first, of several hit at once: the one hit most squarely. If two tie that is their mean,
/// so that neither is preferred; at right angles the order makes no difference, and either alone is exact.
Vec2 firstMirror(std::span<const Blocker> blockers, Vec2 move) {
    const auto squareness = [&](const Blocker& blocker) { return -dot(unit(move), blocker.hit.normal); };
    const Blocker& squarest = *std::ranges::max_element(blockers, {}, squareness);
    const Vec2 first = squarest.hit.normal;
    for (const Blocker& blocker : blockers) {
        const Vec2 other = blocker.hit.normal;
        if (squareness(blocker) > squareness(squarest) - 1e-9 && !sameDirection(first, other) &&
            std::abs(dot(first, other)) > 1e-9) {
            return unit(first + other, first);
        }
    }
    return first;
}

/// Reflects off `mirror` and the surfaces at right angles to it: taken one by one, the two walls of a slot that the
/// body fits exactly could use up its hits before its floor had a turn.
Vec2 bouncedOff(std::span<const Blocker> blockers, Vec2 mirror, Vec2 velocity) {
    velocity = dot(velocity, mirror) < 0 ? reflected(velocity, mirror) : velocity;
    for (const Blocker& blocker : blockers) {
        if (const Vec2 normal = blocker.hit.normal;
            std::abs(dot(mirror, normal)) <= 1e-9 && dot(velocity, normal) < 0) {
            velocity = reflected(velocity, normal);
        }
    }
    return velocity;
}

class Bouncers {
public:
    explicit Bouncers(const TickContext& tick) : m_tick(tick), m_flights(tick.scratch.flights), m_queue(tick) {}

    void run() {
        while (const std::optional<Impact> impact = m_queue.next()) {
            if (impact->b < 0) {
                hitStill(*impact);
            } else {
                hitEachOther(*impact);
            }
        }
        for (const int body : m_tick.level.groups().bouncers) {
            m_tick.state.bodies[body].at = m_flights[body].end;
        }
    }

private:
    [[nodiscard]] bool standsStill(int body) const { return !m_tick.isActive(body) || m_tick.state.bodies[body].stuck; }

    void hitStill(const Impact& impact) {
        const int body = impact.a;
        const Body& own = m_tick.body(body);
        const Flight& flight = m_flights[body];
        const std::span<const Blocker> blockers = m_queue.stillBlockers(body);
        Vec2 at = flight.at(impact.time);
        for (const Blocker& blocker : blockers) {
            const Vec2 flush = flushWith(own, at, blocker.hit.normal, blocker.piece.bounds());
            at = length(flush - at) <= tieTolerance ? flush : at;
        }
        for (const Blocker& blocker : blockers) {
            Contact contact = blockContact(own, at, flight.end - at, blocker);
            contact.time = impact.time;
            m_tick.addContact(body, blocker.obstacle, contact);
            m_tick.noteContact(body, at, blocker.obstacle.thing, contact);
        }
        const Vec2 normal = firstMirror(blockers, flight.move);
        turn(body, {impact.time, at}, bouncedOff(blockers, normal, m_tick.state.bodies[body].velocity), normal);
        m_queue.queueImpactsOf(body);
    }

    void hitEachOther(const Impact& impact) {
        const auto [time, a, b, versionOfA, versionOfB, normal] = impact;
        const Vec2 atA = m_flights[a].at(time);
        const Vec2 atB = m_flights[b].at(time);
        const Obstacle other = m_tick.obstacleOf(b);
        Contact contact = blockContact(m_tick.body(a), atA, (m_flights[a].move - m_flights[b].move) * (1 - time),
                                       {other, m_tick.body(b).shapeAt(atB), {time, normal, Feature::Face, {}, 0}});
        contact.time = time;
        contact.wanted = m_tick.body(a).boundsAt(m_flights[a].end);
        contact.other = m_tick.body(b).boundsAt(m_flights[b].end);
        m_tick.addContact(a, other, contact);
        m_tick.noteContact(a, atA, other.thing, contact);
        contact.normal = -normal;
        m_tick.noteContact(b, atB, Thing::object(m_tick.body(a).object), contact);

        const auto [velocityA, velocityB] = velocitiesAfter(a, b, normal);
        turn(a, {time, atA}, velocityA, normal);
        turn(b, {time, atB}, velocityB, normal);
        m_queue.queueImpactsOf(a, b, normal);
    }

    /// They swap their velocities along the normal. One that stands still in this tick is a wall to the other.
    [[nodiscard]] std::pair<Vec2, Vec2> velocitiesAfter(int a, int b, Vec2 normal) const {
        const Vec2 first = m_tick.state.bodies[a].velocity;
        const Vec2 second = m_tick.state.bodies[b].velocity;
        if (standsStill(a) || standsStill(b)) {
            return {!standsStill(a) && dot(first, normal) < 0 ? reflected(first, normal) : first,
                    !standsStill(b) && dot(second, normal) > 0 ? reflected(second, normal) : second};
        }
        if (dot(first - second, normal) >= 0) { // Only when too many hits have held one of them back.
            return {first, second};
        }
        return {withoutPart(first, normal) + normal * dot(second, normal),
                withoutPart(second, normal) + normal * dot(first, normal)};
    }

    void turn(int body, Waypoint hit, Vec2 velocity, Vec2 normal) {
        Flight& flight = m_flights[body];
        ++flight.hits;
        Vec2 move = flight.hits < freeHits ? velocity : withoutPart(flight.move, normal);
        move = flight.hits < mostHits && !standsStill(body) ? move : Vec2{};
        // An axis that the hit left alone keeps its exact end.
        const Vec2 end = hit.at + move * (1 - hit.time);
        flight.end = {move.x == flight.move.x ? flight.end.x : end.x, move.y == flight.move.y ? flight.end.y : end.y};
        flight.from = hit.at;
        flight.move = move;
        flight.since = hit.time;
        m_tick.state.bodies[body].velocity = velocity;
        m_tick.scratch.tracks[body].wanted = flight.end;
        m_tick.scratch.grid.widen(body, m_tick.body(body).boundsAt(hit.at).swept(flight.end - hit.at));
        m_tick.bend(body, hit.time, hit.at);
        m_tick.noteAt(body, hit.at, Note::Reflect, velocity);
    }

    const TickContext& m_tick;
    std::vector<Flight>& m_flights;
    ImpactQueue m_queue;
};

} // namespace

void bounceAll(const TickContext& tick) {
    Bouncers(tick).run();
}

} // namespace graze::core
