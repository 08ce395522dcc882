#include "motions/bounce/impact_queue.h"

#include "sim/bucket_sort.h"
#include "sim/escape.h"
#include "sim/test_log.h"

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// Boxes are grown by this before a test is left out, since the same box can be rounded in two ways.
constexpr double boxMargin = 4 * touchTolerance; // px

/// Impacts tie if the fastest body moves no further between them. It is above the rounding of a place at the coordinate
/// limit, and two that are taken out of order end far less than the touch tolerance in each other.
constexpr double impactTie = 1e-7; // px

constexpr auto isLater = [](const Impact& a, const Impact& b) { return a.time > b.time; };

constexpr auto isLaterInTie = [](const Impact& a, const Impact& b) { return std::tie(a.a, a.b) > std::tie(b.a, b.b); };

/// False only if `mover` passes `other` by: along an axis, or across its move. Most neighbours in a crowd do.
bool mayMeet(const Box& mover, Vec2 move, const Box& other) {
    const Vec2 apart = other.centre() - mover.centre();
    const Vec2 half = (mover.size() + other.size()) / 2 + Vec2{boxMargin, boxMargin};
    const Vec2 way{std::abs(move.x), std::abs(move.y)};
    const Vec2 fromMiddle = apart - move / 2;
    return std::max({std::abs(fromMiddle.x) - half.x - way.x / 2, std::abs(fromMiddle.y) - half.y - way.y / 2,
                     std::abs(cross(move, apart)) - half.x * way.y - half.y * way.x}) <= 0;
}

/// Of two bouncers, whose cores are upright boxes. False only if they are less than half the tolerance in each other.
bool mayOverlap(const Convex& a, const Convex& b) {
    const Vec2 gap{std::max(a.core.min.x - b.core.max.x, b.core.min.x - a.core.max.x),
                   std::max(a.core.min.y - b.core.max.y, b.core.min.y - a.core.max.y)};
    const Vec2 outside = (gap + Vec2{std::abs(gap.x), std::abs(gap.y)}) / 2; // Never below 0, with no branch.
    const double widest = std::max(gap.x, gap.y);
    const double apart = length(outside) + (widest - std::abs(widest)) / 2;
    return apart - a.radius - b.radius < -touchTolerance / 2;
}

/// Round the boxes of the still things that are near `region`.
Box stillBoxNear(const Level& level, const Box& region) {
    Box box;
    level.forStill(region, [&](const Obstacle& still) { box = box.joined(still.shape.bounds()); });
    return box;
}

bool isInTheOpen(const Level& level, const Box& region) {
    return level.openSpace().holds(region) || stillBoxNear(level, region).empty();
}

/// As far as still things go.
[[gnu::noinline]] Freedom freedomOf(const TickContext& tick, int body) {
    const Box still = stillBoxNear(tick.level, tick.scratch.grid.boxOf(body).grown(boxMargin));
    const Box start = tick.body(body).boundsAt(tick.state.bodies[body].at);
    return {still.empty(), still.empty() || !still.meets(start)};
}

std::span<Flight> sized(std::vector<Flight>& flights, std::size_t count) {
    flights.resize(count);
    return flights;
}

} // namespace

ImpactQueue::ImpactQueue(const TickContext& tick)
    : m_tick(tick),
      m_bouncers(tick.level.groups().bouncers),
      m_tracks(tick.scratch.tracks),
      m_freedoms(tick.scratch.freedoms),
      m_flights(sized(tick.scratch.flights, tick.state.bodies.size())),
      m_impacts(tick.scratch.impacts),
      m_firstImpacts(tick.scratch.firstImpacts),
      m_tied(tick.scratch.tiedImpacts) {
    m_impacts.clear();
    m_tied.clear();
    if (tick.detail != nullptr) {
        startOneByOne();
    } else {
        startTogether();
    }
    lineUp();
}

void ImpactQueue::lineUp() {
    const auto share = [](const Impact& impact) { return 1 - impact.time; };
    bucketSort(m_impacts, m_firstImpacts, m_tick.scratch.bucketStarts, share, isLater);
    m_impacts.clear();
    m_isLinedUp = true;
}

void ImpactQueue::prefetchBody(int body) const {
    prefetch(m_tick.body(body));
    prefetch(m_flights[body]);
}

/// Impacts follow each other in time, not in memory. So it asks ahead for what the next ones will read.
Impact ImpactQueue::takeFirstImpact() {
    if (const std::size_t count = m_firstImpacts.size(); count > 3) {
        const Impact& later = m_firstImpacts[count - 4];
        const Impact& between = m_firstImpacts[count - 3];
        const Impact& sooner = m_firstImpacts[count - 2];
        for (const int body : {later.a, std::max(later.a, later.b)}) {
            prefetchBody(body);
            prefetch(m_tick.state.bodies[body].velocity);
            prefetch(m_tick.state.bodies[body].stuck);
            prefetch(m_tracks[body]);
            prefetch(m_freedoms[body]);
            m_tick.scratch.grid.prefetchBody(body);
        }
        for (const int body : {between.a, std::max(between.a, between.b)}) {
            m_tick.scratch.grid.prefetchBuckets(body);
        }
        for (const int body : {sooner.a, std::max(sooner.a, sooner.b)}) {
            prefetch(m_tick.body(body).hull->firstPiece());
            m_tick.scratch.grid.prefetchSurroundings(body);
        }
    }
    const Impact impact = m_firstImpacts.back();
    m_firstImpacts.pop_back();
    return impact;
}

double ImpactQueue::earliestTime() const {
    return std::min(m_impacts.empty() ? infinity : m_impacts.front().time,
                    m_firstImpacts.empty() ? infinity : m_firstImpacts.back().time);
}

Impact ImpactQueue::takeEarliest() {
    if (m_impacts.empty() || (!m_firstImpacts.empty() && isLater(m_impacts.front(), m_firstImpacts.back()))) {
        return takeFirstImpact();
    }
    std::ranges::pop_heap(m_impacts, isLater);
    const Impact impact = m_impacts.back();
    m_impacts.pop_back();
    return impact;
}

bool ImpactQueue::holds(const Impact& impact) const {
    return m_flights[impact.a].hits == impact.versionOfA &&
           (impact.b < 0 || m_flights[impact.b].hits == impact.versionOfB);
}

std::optional<Impact> ImpactQueue::next() {
    while (!m_tied.empty() || earliestTime() < infinity) {
        if (m_tied.empty() || earliestTime() <= m_tieEnds) {
            if (const Impact impact = takeEarliest(); holds(impact)) {
                m_tieEnds = impact.time > m_tieEnds ? impact.time + impactTie / m_topSpeed : m_tieEnds;
                m_tied.push_back(impact);
                std::ranges::push_heap(m_tied, isLaterInTie);
            }
            continue;
        }
        std::ranges::pop_heap(m_tied, isLaterInTie);
        const Impact impact = m_tied.back();
        m_tied.pop_back();
        if (holds(impact)) {
            return impact;
        }
    }
    return std::nullopt;
}

bool ImpactQueue::bounces(int body) const {
    return m_tick.body(body).motion == MotionKind::Bounce;
}

Box ImpactQueue::reachOf(int body) const {
    const Flight& flight = m_flights[body];
    return m_tick.body(body).boundsAt(flight.from).swept(flight.end - flight.from);
}

void ImpactQueue::launch(int body, bool flies) {
    const BodyState& state = m_tick.state.bodies[body];
    const Vec2 move = flies ? state.velocity : Vec2{};
    m_flights[body].begin(state.at, move);
    m_tracks[body].wanted = m_flights[body].end;
    m_tick.scratch.grid.cover(body, m_tick.body(body).boundsAt(state.at).swept(move));
}

void ImpactQueue::startOneByOne() {
    for (const int body : m_bouncers) {
        noteSpeed(m_tick.state.bodies[body].velocity);
        const bool flies = m_tick.isActive(body) && leaveSolids(m_tick, body);
        launch(body, flies);
        if (flies) {
            m_tick.note(body, Note::Want, m_flights[body].move);
        }
    }
    for (const int body : m_bouncers) {
        findImpacts(body, true, -1);
    }
}

void ImpactQueue::startTogether() {
    launchFromStart();
    m_tick.scratch.grid.findPairs(m_tick.scratch.pairs);
    forPairs([&](int a, int b) { markAsNear(a, b); });
    for (const int body : m_bouncers) {
        if (!m_freedoms[body].startsFree && m_tick.isActive(body)) {
            depenetrate(body);
        }
    }
    for (const int body : m_bouncers) {
        if (!m_freedoms[body].inTheOpen && !isGone(body)) {
            queueStillImpact(body);
        }
    }
    forPairs([&](int a, int b) {
        if (bounces(a) && bounces(b)) {
            queuePairImpact(a, b, 0);
        }
    });
}

/// What the loop reads is in locals, since the compiler must take any store of a flag to change a member.
void ImpactQueue::launchFromStart() {
    const std::span<const BodyState> states = m_tick.state.bodies;
    const std::span<const Box> boxes = m_tick.scratch.grid.boxes();
    const auto [tracks, flights, freedoms] = std::tuple(m_tracks, m_flights, m_freedoms);
    const OpenSpace space = m_tick.level.openSpace().narrowed(2 * boxMargin);
    const bool hasDoors = !m_tick.state.doors.empty();
    Vec2 top;
    for (const int body : m_bouncers) {
        const BodyState& state = states[body];
        Track& track = tracks[body];
        top = {std::max(top.x, std::abs(state.velocity.x)), std::max(top.y, std::abs(state.velocity.y))};
        if (track.lastBend >= 0 || track.resting || hasDoors) [[unlikely]] {
            launch(body, m_tick.isActive(body));
        } else { // The broad phase has this flight already.
            flights[body].begin(state.at, state.velocity);
            track.wanted = state.at + state.velocity;
        }
        if (track.lastBend < 0 && !state.stuck) [[likely]] {
            freedoms[body] = space.holds(boxes[body]) ? Freedom{true, true} : freedomOf(m_tick, body);
        }
    }
    noteSpeed(top);
}

template <class Visit>
void ImpactQueue::forPairs(Visit visit) {
    const std::vector<std::pair<int, int>>& pairs = m_tick.scratch.pairs;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (i + 8 < pairs.size()) {
            prefetchBody(pairs[i + 8].first);
            prefetchBody(pairs[i + 8].second);
            prefetch(m_tick.body(pairs[i + 4].first).hull->firstPiece());
            prefetch(m_tick.body(pairs[i + 4].second).hull->firstPiece());
        }
        visit(pairs[i].first, pairs[i].second);
    }
}

void ImpactQueue::markAsNear(int a, int b) {
    const bool bothBounce = bounces(a) && bounces(b);
    if (!bothBounce) {
        m_freedoms[a].inTheOpen = m_freedoms[b].inTheOpen = false;
    }
    if (!bothBounce ||
        mayOverlap(m_tick.body(a).shapeAt(m_flights[a].from), m_tick.body(b).shapeAt(m_flights[b].from))) {
        m_freedoms[a].startsFree = m_freedoms[b].startsFree = false;
    }
}

void ImpactQueue::depenetrate(int body) {
    const int bend = m_tracks[body].lastBend;
    launch(body, leaveSolids(m_tick, body));
    if (m_tracks[body].lastBend == bend) {
        return;
    }
    m_freedoms[body].inTheOpen = false;
    m_tick.scratch.grid.query(reachOf(body), [&](int other) {
        if (other != body) {
            m_tick.scratch.pairs.emplace_back(std::minmax(body, other));
            markAsNear(body, other);
        }
    });
}

bool ImpactQueue::isGone(int body) const {
    return m_tick.state.isGone(m_tick.body(body).door);
}

bool ImpactQueue::blockEachOther(int a, int b) const {
    GRAZE_ASSERT(bounces(a) && bounces(b));
    return !isGone(a) && !isGone(b) && moversBlock(m_tick.level, m_tick.body(a), m_tick.body(b));
}

std::span<const Blocker> ImpactQueue::stillBlockers(int body, bool noted) const {
    const Flight& flight = m_flights[body];
    ShapeCast cast{body, flight.from, flight.end - flight.from, flight.move.y > 0, true};
    cast.during = noted ? std::optional(Stretch{flight.since, 1}) : std::nullopt;
    return firstBlockers(m_tick, cast);
}

void ImpactQueue::push(const Impact& impact) {
    m_impacts.push_back(impact);
    if (m_isLinedUp) {
        std::ranges::push_heap(m_impacts, isLater);
    }
}

void ImpactQueue::queueStillImpact(int body) {
    const Flight& flight = m_flights[body];
    if (const std::span<const Blocker> blockers = stillBlockers(body, true); !blockers.empty()) {
        push({flight.since + (1 - flight.since) * blockers.front().hit.time, body, -1, flight.hits, 0, {}});
    }
}

void ImpactQueue::queueImpactsOf(int a, int b, Vec2 normal) {
    const Vec2 relative = m_flights[a].move - m_flights[b].move;
    const bool part = m_tick.detail == nullptr && dot(relative, normal) > 1e-3 * length(relative);
    findImpacts(a, false, part ? b : -1);
    findImpacts(b, false, part ? a : -1);
}

void ImpactQueue::findImpacts(int body, bool atStart, int passed) {
    if (isGone(body)) {
        return;
    }
    const Box reach = reachOf(body);
    bool& open = m_freedoms[body].inTheOpen;
    open = open && isInTheOpen(m_tick.level, reach.grown(boxMargin));
    std::vector<int>& others = m_tick.scratch.neighbours;
    m_tick.scratch.grid.gather(reach, {body, passed}, others);
    std::erase_if(others, [&](int other) {
        open = open && bounces(other);
        return !bounces(other) || (atStart && other < body);
    });
    if (!open) {
        queueStillImpact(body);
    }
    if (m_tick.detail != nullptr) {
        std::erase_if(others, [&](int other) { return !blockEachOther(body, other); });
        std::ranges::sort(others);
    }
    for (const int other : others) {
        const std::optional<double> time =
            queuePairImpact(std::min(body, other), std::max(body, other), m_flights[body].since);
        notePair(body, other, time);
        if (atStart || time) {
            notePair(other, body, time);
        }
    }
}

std::optional<double> ImpactQueue::queuePairImpact(int a, int b, double now) {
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

void ImpactQueue::notePair(int own, int other, std::optional<double> hit) const {
    if (m_tick.wantsDetailOf(own)) {
        const Note outcome = hit ? Note::Reaches : Note::Misses;
        const double time = hit.value_or(1);
        const Vec2 at = m_flights[own].at(time);
        const Measure measure =
            measureOf(m_tick.body(own).shapeAt(at), m_tick.body(other).shapeAt(m_flights[other].at(time)));
        m_tick.note(own, {outcome, 0, at - m_flights[own].from, Thing::object(m_tick.body(other).object), time, 0, at,
                          measure});
    }
}

} // namespace graze::core
