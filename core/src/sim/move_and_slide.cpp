#include "sim/move_and_slide.h"

#include "sim/escape.h"
#include "sim/ladders.h"

#include <array>

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// Enough for the speed limit over cells of 4 px. A body that runs out of them stops early.
constexpr int mostLegs = 4096;

/// So many legs in a row that go nowhere mean that it is wedged.
constexpr int mostIdleLegs = 8;

/// A tangent leaves its curve, so a body that walks `way` along one meets a steep face a little above the wedge between
/// the two. This lets it down that face, and says where it comes to stand: still `at`, if there is no such face, or no
/// floor within `drop` px.
Vec2 settleInWedge(const TickContext& tick, int body, double time, Vec2 at, double way, double drop) {
    const FloorRule rule(tick.body(body));
    std::array<Vec2, 6> places{at};
    Vec2 move = downward * (drop + cornerProbe);
    for (std::size_t legs = 1; legs < places.size(); ++legs) {
        const std::span<const Blocker> hits = firstBlockers(
            tick, {.body = body, .from = places[legs - 1], .move = move, .descending = true, .keepsCurves = true});
        if (hits.empty()) {
            break;
        }
        const Blocker& flattest = *std::ranges::min_element(hits, {}, [](const Blocker& b) { return b.hit.normal.y; });
        const Vec2 normal = flattest.hit.normal;
        places[legs] = restingPlace(tick, body, places[legs - 1] + move * flattest.hit.time, flattest);
        if (rule.isFloor(normal) && legs > 1) {
            for (const Vec2 place : std::span(places).first(legs)) {
                tick.bend(body, time, place);
            }
            return places[legs];
        }
        if (rule.isFloor(normal) || !looksUp(normal) || normal.x * way >= 0) {
            break;
        }
        const double fall = move.y * (1 - flattest.hit.time);
        move = {-normal.y * fall / normal.x, fall};
    }
    return at;
}

} // namespace

MoveAndSlide::MoveAndSlide(const TickContext& tick, int body, Vec2 target)
    : m_tick(tick),
      m_index(body),
      m_body(tick.body(body)),
      m_rule(m_body),
      m_velocity(tick.state.bodies[body].velocity),
      m_normals(tick.scratch.normals),
      m_at(tick.state.bodies[body].at),
      m_target(target),
      m_arrivalTarget(target),
      m_wantedBox(m_body.boundsAt(target)) {
    m_normals.clear();
}

void MoveAndSlide::run(bool onFloor) {
    if (onFloor) {
        for (const Blocker& floor : floorsUnder(m_tick, m_index, m_at)) {
            report(floor, {0, m_target.y - m_at.y});
        }
        m_velocity.y = 0;
    }
    Next next = onFloor ? Next::Walk : Next::Fly;
    for (int legs = 0, idle = 0; next != Next::Stop && legs < mostLegs && idle < mostIdleLegs; ++legs) {
        const Vec2 before = m_at;
        next = next == Next::Walk ? walk() : fly();
        idle = length(m_at - before) > tieTolerance ? 0 : idle + 1;
        m_tick.bend(m_index, m_time, m_at);
    }
    m_tick.place(m_index, m_at);
}

void MoveAndSlide::advance(std::span<const Blocker> blockers, Vec2 move, double shareOfRest) {
    const double share = blockers.front().hit.time;
    m_at = m_at + move * share;
    m_time += (1 - m_time) * share * shareOfRest;
    for (const Blocker& blocker : blockers) {
        m_at = restingPlace(m_tick, m_index, m_at, blocker);
    }
}

void MoveAndSlide::report(const Blocker& blocker, Vec2 rest) const {
    Contact contact = blockContact(m_body, m_at, rest, blocker);
    contact.time = m_time;
    contact.wanted = m_wantedBox;
    m_tick.addContact(m_index, blocker.obstacle, contact);
    if (contact.depth > 0) {
        m_tick.noteContact(m_index, m_at, blocker.obstacle.thing, contact);
    }
}

MoveAndSlide::Next MoveAndSlide::walk() {
    const double rest = std::abs(m_target.x - m_at.x);
    const double way = std::copysign(1.0, m_target.x - m_at.x);
    if (rest == 0) {
        return Next::Stop;
    }
    const std::optional<Support> support =
        m_nextSupport ? std::exchange(m_nextSupport, std::nullopt) : supportAhead(m_tick, m_index, m_at, way);
    if (!support) { // Off the edge, level.
        m_edge = m_at;
        m_target.y = m_at.y;
        m_arrivalTarget = m_target;
        m_normals.clear();
        return Next::Fly;
    }
    const Blocker& floor = support->floor;
    const Vec2 normal = floor.hit.normal;
    const double run = support->run + tieTolerance < rest ? support->run : rest;
    Vec2 to{run == rest ? m_target.x : m_at.x + way * run, m_at.y - normal.x * way * run / normal.y};
    if (support->height > -tieTolerance) { // Otherwise something above may hold it down, within the tolerance.
        to = flushWith(m_body, to + downward * (support->height / -normal.y), normal, floor.piece.bounds());
    }
    if (m_time > 0) {
        report(floor, {});
    }
    const std::span<const Blocker> blockers =
        firstBlockers(m_tick, {.body = m_index,
                               .from = m_at,
                               .move = to - m_at,
                               .descending = true,
                               .leastUp = m_rule.leastUp(),
                               .during = Stretch{m_time, m_time + (1 - m_time) * run / rest}});
    if (!blockers.empty()) {
        const Vec2 move = to - m_at;
        advance(blockers, move, run / rest);
        const Next next = walkInto(blockers, move * (std::abs(m_target.x - m_at.x) / run), way);
        if (next != Next::Stop || floor.hit.feature != Feature::Curve || !floorsUnder(m_tick, m_index, m_at).empty()) {
            return next;
        }
        const Vec2 stopped = m_at;
        m_at = settleInWedge(m_tick, m_index, m_time, m_at, way, m_rule.greatestDrop(run));
        // The way down a curved face leaves that too, so it closes in on the wedge over a few legs.
        return length(m_at - stopped) > touchTolerance ? Next::Walk : Next::Stop;
    }
    m_tick.noteAt(m_index, m_at, Note::Walk, to - m_at, floor.obstacle.thing);
    m_at = to;
    m_time += (1 - m_time) * run / rest;
    if (floor.hit.feature == Feature::Curve) {
        settleOnCurve(way * run);
    }
    return Next::Walk;
}

MoveAndSlide::Next MoveAndSlide::walkInto(std::span<const Blocker> blockers, Vec2 move, double way) {
    bool stops = false;
    const Blocker* steepest = &blockers.front();
    for (const Blocker& blocker : blockers) {
        report(blocker, move);
        stops = stops || !m_rule.isFloor(blocker.hit.normal);
        steepest = blocker.hit.normal.x * way < steepest->hit.normal.x * way ? &blocker : steepest;
    }
    if (stops) {
        m_velocity.x = 0;
        m_tick.noteAt(m_index, m_at, Note::Stop, {});
        return Next::Stop;
    }
    m_nextSupport = supportOn(m_body, m_at, way, *steepest);
    return Next::Walk;
}

/// A tangent leaves its curve. If there is still a floor below, within what a floor can fall, the body is put on it.
/// `run` is the tangent's px to the right.
void MoveAndSlide::settleOnCurve(double run) {
    m_tick.bend(m_index, m_time, m_at); // A straight way to where it settles would cut through the curve.
    const double drop = m_rule.greatestDrop(std::abs(run));
    const std::span<const Blocker> floors = floorsUnder(m_tick, m_index, m_at, drop + touchTolerance);
    if (!floors.empty()) {
        m_at = restingPlace(m_tick, m_index, m_at + downward * floors.front().hit.time, floors.front());
    } else {
        m_at = settleInWedge(m_tick, m_index, m_time, m_at, std::copysign(1.0, run), drop);
    }
}

MoveAndSlide::Next MoveAndSlide::fly() {
    const Vec2 move = m_target - m_at;
    const bool descending = m_velocity.y >= 0 || move.y > tieTolerance;
    const std::span<const Blocker> blockers = firstBlockers(
        m_tick, {.body = m_index, .from = m_at, .move = move, .descending = descending, .during = Stretch{m_time, 1}});
    if (blockers.empty()) {
        m_at = m_target;
        m_time = 1;
        return Next::Stop;
    }
    if (length(move) * blockers.front().hit.time > tieTolerance) {
        m_normals.clear();
        m_arrivalTarget = m_target;
    }
    advance(blockers, move, 1);
    m_tick.scratch.floors.assign(blockers.begin(), blockers.end()); // Trying a corner casts again.
    const std::span<const Blocker> hits = m_tick.scratch.floors;
    if (slipPastCorner(hits)) {
        return Next::Fly;
    }
    for (const Blocker& hit : hits) {
        m_normals.push_back(hit.hit.normal);
    }
    // Where a slope meets a wall, the wall turns a jump clear of the slope.
    const std::optional<Vec2> surface = surfaceToFollow();
    const bool mayLand = !surface || m_target.y >= m_at.y;
    bool lands = false;
    bool isWalled = false;
    for (const Blocker& hit : hits) {
        const bool isFloor = m_rule.isFloor(hit.hit.normal);
        if (mayLand || !isFloor) {
            report(hit, m_target - m_at);
            lands = lands || isFloor;
            isWalled = isWalled || !isFloor;
        }
    }
    if (lands && m_edge && length(m_at - *m_edge) <= tieTolerance && isWalled) {
        return turn(std::nullopt); // Its floor ends at a wall.
    }
    if (lands) {
        m_velocity.y = 0;
        m_target = m_arrivalTarget; // A slide that went nowhere leaves no trace.
        return Next::Walk;
    }
    return turn(surface);
}

bool MoveAndSlide::slipPastCorner(std::span<const Blocker> blockers) {
    const auto isCorner = [](const Blocker& b) {
        return b.hit.normal == downward || (b.hit.feature == Feature::Curve && looksUp(-b.hit.normal));
    };
    const auto ceiling = std::ranges::find_if(blockers, isCorner);
    const double corner = gaitOf(m_body.source->motion).value().corner;
    if (m_slipped || corner == 0 || m_target.y >= m_at.y || ceiling == blockers.end()) {
        return false;
    }
    // A round body is past the corner only once its widest part is.
    const Vec2 above = m_at + upward * (cornerProbe + m_body.hull->firstPiece().radius * ceiling->hit.normal.y);
    const Vec2 away =
        m_body.boundsAt(m_at).centre() - contactPoint(m_body.shapeAt(m_at), ceiling->piece, ceiling->hit.normal);
    double reach = corner + tieTolerance;
    std::optional<Vec2> best;
    Vec2 bestWay;
    for (const Vec2 way : {leftward, rightward}) {
        const std::optional<Vec2> free = firstFreePlace(m_tick, m_index, above, way, reach);
        // A body that only touches corner to corner is free with no shift, so the ceiling's side gives the way.
        const bool leadsPast = free && (*free != above || dot(way, away) > 0);
        if (leadsPast && firstBlockers(m_tick, {m_index, m_at, {free->x - m_at.x, 0}}).empty()) {
            best = Vec2{free->x, m_at.y};
            bestWay = way;
            reach = std::abs(free->x - m_at.x) - tieTolerance;
        }
    }
    if (!best) {
        return false;
    }
    m_tick.bend(m_index, m_time, m_at);
    m_tick.noteAt(m_index, m_at, Note::Slip, *best - m_at, ceiling->obstacle.thing);
    const double onward = m_target.x - m_at.x;
    m_target.x = best->x + (onward * bestWay.x > 0 ? onward : 0); // Going back would meet the corner again.
    m_arrivalTarget = m_target;
    m_at = *best;
    m_normals.clear();
    m_slipped = true;
    return true;
}

Vec2 MoveAndSlide::slideAlong(Vec2 rest, Vec2 normal) const {
    if (!looksUp(normal)) {
        return withoutPart(rest, normal);
    }
    // A steep face. Rising, the body goes along it as far up as it would have anyway; falling, its push counts for
    // nothing.
    if (rest.y < 0) {
        return {-normal.y * rest.y / normal.x, rest.y};
    }
    return withoutPart({rest.x * normal.x > 0 ? rest.x : 0, rest.y}, normal);
}

/// Whether an overhang would slide a climber down, or off its ladder against its key. It would come back, and tremble.
bool MoveAndSlide::undoesClimb(Vec2 rest, Vec2 slide, Vec2 normal) const {
    return m_tick.state.bodies[m_index].climbing && rest.y < 0 && looksUp(-normal) &&
           (slide.y > tieTolerance || (rest.x * slide.x < 0 && !isOnLadder(m_tick, m_index, m_at + Vec2{slide.x, 0})));
}

std::optional<Vec2> MoveAndSlide::surfaceToFollow() const {
    const Vec2 rest = m_arrivalTarget - m_at;
    const auto isFree = [&](Vec2 slide) {
        return std::ranges::all_of(m_normals, [&](Vec2 n) { return dot(slide, n) >= -1e-12 * length(rest); });
    };
    std::optional<Vec2> surface;
    for (const Vec2 normal : m_normals) {
        const Vec2 slide = slideAlong(rest, normal);
        // Square on to a slanted ceiling, what is left of the slide is rounding.
        const bool advances = looksUp(normal) || isAxisAligned(normal) || length(slide) > 1e-7 * length(rest);
        if (!m_rule.isFloor(normal) && dot(rest, normal) < 0 && advances && !undoesClimb(rest, slide, normal) &&
            isFree(slide) && (!surface || std::abs(normal.y) < std::abs(surface->y))) {
            surface = normal;
        }
    }
    return surface;
}

MoveAndSlide::Next MoveAndSlide::turn(std::optional<Vec2> surface) {
    if (!surface) {
        m_velocity = {};
        m_tick.noteAt(m_index, m_at, Note::Stop, {});
        return Next::Stop;
    }
    const Vec2 slide = slideAlong(m_arrivalTarget - m_at, *surface);
    m_target = m_at + slide;
    if (isAxisAligned(*surface)) { // The free axis gets exactly its whole move.
        m_target = surface->x == 0 ? Vec2{m_arrivalTarget.x, m_at.y} : Vec2{m_at.x, m_arrivalTarget.y};
    }
    if (looksUp(*surface)) {
        m_velocity.x = m_velocity.x * surface->x < 0 ? 0 : m_velocity.x;
    } else if (dot(m_velocity, *surface) < 0) {
        m_velocity = withoutPart(m_velocity, *surface);
    }
    m_tick.noteAt(m_index, m_at, slide == Vec2{} ? Note::Stop : Note::Slide, slide);
    return slide == Vec2{} ? Next::Stop : Next::Fly;
}

} // namespace graze::core
