#include "sim/cast.h"
#include "sim/escape.h"
#include "sim/motions/motions.h"
#include "sim/test_log.h"

// Each bouncer flies straight until an impact. Impacts are foreseen and taken in time order; one that a later turn of
// either body has overtaken is dropped when its time comes.
//
// A tick with detail makes every test for every bouncer, so as to record them. One without leaves out those that the
// boxes show to be pointless, and comes to the same bits.

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// After so many hits in a tick a bouncer gives up moving along each further hit's normal.
constexpr int freeHits = 64;

/// Giving up one normal after another never ends in a wedge, so after so many it stands still.
constexpr int mostHits = freeHits + 4;

/// Boxes are grown by this before a test is left out, since the same box can be rounded in two ways.
constexpr double boxMargin = 4 * touchTolerance; // px

constexpr auto isLater = [](const Impact& a, const Impact& b) {
    return a.time != b.time ? a.time > b.time : std::tie(a.a, a.b) > std::tie(b.a, b.b);
};

/// False only if `mover` passes `other` by: along an axis, or across its move. Most neighbours in a crowd do.
bool mayMeet(const Box& mover, Vec2 move, const Box& other) {
    const Vec2 apart = other.centre() - mover.centre();
    const Vec2 half = (mover.size() + other.size()) / 2 + Vec2{boxMargin, boxMargin};
    const Vec2 way{std::abs(move.x), std::abs(move.y)};
    const Vec2 fromMiddle = apart - move / 2;
    return std::max({std::abs(fromMiddle.x) - half.x - way.x / 2, std::abs(fromMiddle.y) - half.y - way.y / 2,
                     std::abs(cross(move, apart)) - half.x * way.y - half.y * way.x}) <= 0;
}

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
    explicit Bouncers(const TickContext& tick)
        : m_tick(tick),
          m_bouncers(tick.level.groups().bouncers),
          m_tracks(tick.scratch.tracks),
          m_flights(tick.scratch.flights),
          m_impacts(tick.scratch.impacts) {}

    void run() {
        m_flights.resize(m_tick.state.bodies.size());
        m_impacts.clear();
        if (m_tick.detail != nullptr) {
            startOneByOne();
        } else {
            startTogether();
        }
        while (!m_impacts.empty()) {
            std::ranges::pop_heap(m_impacts, isLater);
            const Impact impact = m_impacts.back();
            m_impacts.pop_back();
            if (m_flights[impact.a].hits != impact.hitsOfA) {
                continue;
            }
            if (impact.b < 0) {
                hitStill(impact);
            } else if (m_flights[impact.b].hits == impact.hitsOfB) {
                hitEachOther(impact);
            }
        }
        for (const int body : m_bouncers) {
            m_tick.state.bodies[body].at = m_flights[body].end;
            m_tracks[body].wanted = m_flights[body].end;
        }
    }

private:
    [[nodiscard]] bool bounces(int body) const { return m_tick.body(body).motion == MotionKind::Bounce; }

    /// Round what is left of its flight.
    [[nodiscard]] Box reachOf(int body) const {
        const Flight& flight = m_flights[body];
        return m_tick.body(body).boundsAt(flight.from).swept(flight.end - flight.from);
    }

    [[nodiscard]] bool isClearOfStill(const Box& region) const {
        bool clear = true;
        m_tick.level.forStill(region.grown(boxMargin), [&](const Obstacle&) { clear = false; });
        return clear;
    }

    void launch(int body, bool flies) {
        const BodyState& state = m_tick.state.bodies[body];
        const Vec2 move = flies ? state.velocity : Vec2{};
        m_flights[body] = {state.at, state.at + move, move};
        m_tick.scratch.grid.cover(body, m_tick.body(body).boundsAt(state.at).swept(move));
    }

    void startOneByOne() {
        for (const int body : m_bouncers) {
            const bool flies = m_tick.isActive(body) && leaveSolids(m_tick, body);
            launch(body, flies);
            if (flies) {
                m_tick.note(body, Note::Want, m_flights[body].move);
            }
        }
        for (const int body : m_bouncers) {
            foresee(body, true);
        }
    }

    void startTogether() {
        std::vector<std::pair<int, int>>& pairs = m_tick.scratch.pairs;
        for (const int body : m_bouncers) {
            launch(body, m_tick.isActive(body));
            const bool open = m_tracks[body].lastBend < 0 && !m_tick.state.bodies[body].stuck &&
                              isClearOfStill(m_tick.scratch.grid.boxOf(body));
            m_tracks[body].inTheOpen = open;
            m_flights[body].startsFree = open;
        }
        m_tick.scratch.grid.findPairs(pairs);
        for (const auto& [a, b] : pairs) {
            heed(a, b);
        }
        for (const int body : m_bouncers) {
            if (!m_flights[body].startsFree && m_tick.isActive(body)) {
                takeOffWithCare(body);
            }
        }
        for (const int body : m_bouncers) {
            if (!m_tracks[body].inTheOpen && !isGone(body)) {
                foreseeStill(body);
            }
        }
        for (const auto& [a, b] : pairs) {
            if (bounces(a) && bounces(b)) {
                foreseePair(a, b, 0);
            }
        }
    }

    /// Takes back what was assumed of two bodies whose boxes meet.
    void heed(int a, int b) {
        const bool bothBounce = bounces(a) && bounces(b);
        if (!bothBounce) {
            m_tracks[a].inTheOpen = m_tracks[b].inTheOpen = false;
        }
        if (!bothBounce ||
            m_tick.body(a).boundsAt(m_flights[a].from).meets(m_tick.body(b).boundsAt(m_flights[b].from))) {
            m_flights[a].startsFree = m_flights[b].startsFree = false;
        }
    }

    /// One that has to get out of something first has new neighbours.
    void takeOffWithCare(int body) {
        const int bend = m_tracks[body].lastBend;
        launch(body, leaveSolids(m_tick, body));
        if (m_tracks[body].lastBend == bend) {
            return;
        }
        m_tracks[body].inTheOpen = false;
        m_tick.scratch.grid.query(reachOf(body), [&](int other) {
            if (other != body) {
                m_tick.scratch.pairs.emplace_back(std::minmax(body, other));
                heed(body, other);
            }
        });
    }

    [[nodiscard]] bool isGone(int body) const { return m_tick.state.isGone(m_tick.body(body).door); }

    [[nodiscard]] bool blockEachOther(int a, int b) const {
        return !isGone(a) && m_tick.meeting(a, m_tick.obstacleOf(b)) == Meeting::Block;
    }

    [[nodiscard]] bool standsStill(int body) const { return !m_tick.isActive(body) || m_tick.state.bodies[body].stuck; }

    [[nodiscard]] std::span<const Blocker> stillBlockers(int body, bool noted = false) const {
        const Flight& flight = m_flights[body];
        Cast cast{body, flight.from, flight.end - flight.from, flight.move.y > 0, true};
        cast.during = noted ? std::optional(Stretch{flight.since, 1}) : std::nullopt;
        return firstBlockers(m_tick, cast);
    }

    void push(const Impact& impact) {
        m_impacts.push_back(impact);
        std::ranges::push_heap(m_impacts, isLater);
    }

    void foreseeStill(int body) {
        const Flight& flight = m_flights[body];
        if (const std::span<const Blocker> blockers = stillBlockers(body, true); !blockers.empty()) {
            push({flight.since + (1 - flight.since) * blockers.front().hit.time, body, -1, flight.hits, 0, {}});
        }
    }

    /// At the start every bouncer looks, so each pair is left to the earlier of the two.
    void foresee(int body, bool atStart) {
        if (isGone(body)) {
            return;
        }
        const Box reach = reachOf(body);
        bool& open = m_tracks[body].inTheOpen;
        open = open && isClearOfStill(reach);
        std::vector<int>& others = m_tick.scratch.neighbours;
        others.clear();
        m_tick.scratch.grid.query(reach, [&](int other) {
            if (!bounces(other)) {
                open = false;
            } else if (atStart ? body < other : body != other) {
                others.push_back(other);
            }
        });
        if (!open) {
            foreseeStill(body);
        }
        if (m_tick.detail != nullptr) {
            std::erase_if(others, [&](int other) { return !blockEachOther(body, other); });
            std::ranges::sort(others);
        }
        for (const int other : others) {
            const std::optional<double> time =
                foreseePair(std::min(body, other), std::max(body, other), m_flights[body].since);
            notePair(body, other, time);
            if (atStart || time) {
                notePair(other, body, time);
            }
        }
    }

    /// Returns when they hit, if they do.
    std::optional<double> foreseePair(int a, int b, double now) {
        const Flight& first = m_flights[a];
        const Flight& second = m_flights[b];
        const Vec2 closing = (first.move - second.move) * (1 - now);
        if (!mayMeet(m_tick.body(a).boundsAt(first.at(now)), closing, m_tick.body(b).boundsAt(second.at(now)))) {
            return std::nullopt;
        }
        const std::optional<Hit> hit =
            sweep(m_tick.body(a).shapeAt(first.at(now)), closing, m_tick.body(b).shapeAt(second.at(now)));
        if (!hit || !blockEachOther(a, b)) {
            return std::nullopt;
        }
        const double time = now + (1 - now) * hit->time;
        push({time, a, b, first.hits, second.hits, hit->normal});
        return time;
    }

    void notePair(int own, int other, std::optional<double> hit) const {
        if (m_tick.wantsDetailOf(own)) {
            const Note outcome = hit ? Note::Reaches : Note::Misses;
            const double time = hit.value_or(1);
            const Vec2 at = m_flights[own].at(time);
            const Measure measure =
                measureOf(m_tick.body(own).shapeAt(at), m_tick.body(other).shapeAt(m_flights[other].at(time)));
            m_tick.note(own, {outcome, 0, at - m_flights[own].from, Thing::object(m_tick.body(other).object), time, 0,
                              at, measure});
        }
    }

    void hitStill(const Impact& impact) {
        const int body = impact.a;
        const Body& own = m_tick.body(body);
        const Flight& flight = m_flights[body];
        const std::span<const Blocker> blockers = stillBlockers(body);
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
        foresee(body, false);
    }

    void hitEachOther(const Impact& impact) {
        const auto [time, a, b, hitsOfA, hitsOfB, normal] = impact;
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
        foresee(a, false);
        foresee(b, false);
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
        flight = {hit.at,
                  {move.x == flight.move.x ? flight.end.x : end.x, move.y == flight.move.y ? flight.end.y : end.y},
                  move,
                  hit.time,
                  flight.hits};
        m_tick.state.bodies[body].velocity = velocity;
        m_tick.scratch.grid.cover(body, m_tick.body(body).boundsAt(hit.at).swept(flight.end - hit.at));
        m_tick.bend(body, hit.time, hit.at);
        m_tick.noteAt(body, hit.at, Note::Reflect, velocity);
    }

    const TickContext& m_tick;
    std::span<const int> m_bouncers;
    std::vector<Track>& m_tracks;
    std::vector<Flight>& m_flights;
    std::vector<Impact>& m_impacts;
};

} // namespace

void moveBouncers(const TickContext& tick) {
    if (!tick.level.groups().bouncers.empty()) {
        Bouncers(tick).run();
    }
}

} // namespace graze::core
