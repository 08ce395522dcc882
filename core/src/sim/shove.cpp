#include "sim/shove.h"

#include "sim/floors.h"
#include "sim/methods.h"

namespace graze::core {
namespace {

constexpr double mostSteps = 4096;
constexpr int mostRounds = 8; // of pushes in a step
constexpr int mostPushSlides = 16;

class Pusher {
public:
    Pusher(const TickContext& tick, int body)
        : m_tick(tick), m_index(body), m_body(tick.body(body)), m_state(tick.state.bodies[body]), m_at(m_state.at) {}

    void run(double farthest) {
        const double reach = standsOnFloors(m_body.motion) ? floorReach(m_body, m_state.grounded) : 0;
        if (fastestNear(reach + cornerProbe) == 0) {
            return;
        }
        const double steps = stepsFor(fastestNear(reach + farthest + 1)); // One may push it into another's way.
        for (int step = 0; step < steps && !m_state.dead; ++step) {
            m_before = step / steps;
            m_after = (step + 1) / steps;
            m_from = m_at;
            m_liftedOneWay = false;
            ride();
            m_tick.scratch.pathTime = m_after;
            pushAll();
        }
        m_tick.scratch.pathTime = 1;
        Track& track = m_tick.scratch.tracks[m_index];
        if (m_at != track.start) {
            track.shoved = true;
            track.wanted = m_at;
            m_tick.place(m_index, m_at);
        }
    }

private:
    [[nodiscard]] bool isPath(const Obstacle& obstacle) const {
        return obstacle.body >= 0 && isKinematic(m_tick.body(obstacle.body).motion);
    }

    [[nodiscard]] double leastSize() const {
        const Vec2 size = m_body.box.size();
        return std::min(size.x, size.y);
    }

    /// Each is at most half the body's size. Rounding in a speed must not add one.
    [[nodiscard]] double stepsFor(double speed) const {
        return std::min(std::ceil(2 * speed / leastSize() * (1 - 1e-7)), mostSteps);
    }

    /// How far a path object goes in this step.
    [[nodiscard]] Vec2 stepOf(int path) const { return m_tick.pathAt(path, m_after) - m_tick.pathAt(path, m_before); }

    /// The greatest speed of the solid path objects that have come within `reach` px.
    [[nodiscard]] double fastestNear(double reach) const {
        double fastest = 0;
        m_tick.forBodies(m_index, m_body.boundsAt(m_at).grown(reach), [&](const Obstacle& other, Meeting meeting) {
            if (isPath(other) && meeting != Meeting::Touch) {
                fastest = std::max(fastest, length(m_tick.state.bodies[other.body].velocity));
            }
        });
        return fastest;
    }

    /// Of the platforms that it stands on, the one that rises most carries it.
    void ride() {
        if (!standsOnFloors(m_body.motion) || m_state.velocity.y < 0) {
            return;
        }
        m_tick.scratch.pathTime = m_before;
        std::optional<Obstacle> carrier;
        for (const Blocker& floor : floorsUnder(m_tick, m_index, m_at, floorReach(m_body, m_state.grounded))) {
            const Obstacle& platform = floor.obstacle;
            if (isPath(platform) && platform.surface->solid && !overlaps(m_body.shapeAt(m_at), platform.shape) &&
                (!carrier || stepOf(platform.body).y < stepOf(carrier->body).y)) {
                carrier = platform;
            }
        }
        if (carrier) {
            m_tick.note(m_index, SolverStep::Kind::Carry, stepOf(carrier->body), carrier->thing);
            carryBy(m_tick, m_index, stepOf(carrier->body));
            m_liftedOneWay = carrier->surface->oneWay && stepOf(carrier->body).y < 0;
        }
    }

    /// Where the body began this step, as a path object that has made its move sees it.
    [[nodiscard]] Vec2 startSeenFrom(const Obstacle& platform) const { return m_from + stepOf(platform.body); }

    /// How a piece of a path object has run into the body in this step, if it has.
    [[nodiscard]] std::optional<Hit> hitBy(const Obstacle& platform, const Convex& piece) const {
        const Vec2 start = startSeenFrom(platform);
        const std::optional<Hit> hit = sweep(m_body.shapeAt(start), m_at - start, piece);
        if (!hit || !platform.surface->oneWay) {
            return hit;
        }
        const bool isSlope = m_body.method == Method::Swept && hit->feature == Feature::Face && hit->normal != upward;
        const bool closesIn = isSlope || stepOf(platform.body).y < 0 || (m_at.y > m_from.y && m_at.y > start.y);
        const bool isUnder = hit->normal == upward || overlaps(m_body.shapeAt(m_at), piece);
        const bool fromOutside = !overlaps(m_body.shapeAt(start + (m_at - start) * hit->time), platform.shape);
        return closesIn && looksUp(hit->normal) && isUnder && fromOutside ? hit : std::nullopt;
    }

    /// Piece by piece, since the way out of all of a hollow object would lead through its other side.
    void findPushers(std::vector<Blocker>& pushers) const {
        pushers.clear();
        const Box way = m_body.boundsAt(m_from).joined(m_body.boundsAt(m_at));
        m_tick.forBodies(m_index, way, [&](const Obstacle& other, Meeting meeting) {
            if (!isPath(other) || meeting == Meeting::Touch) {
                return;
            }
            const Convex start = m_body.shapeAt(startSeenFrom(other));
            if (overlaps(start, other.shape)) {
                return;
            }
            m_tick.rimOf(other).forPieces(start.bounds().joined(m_body.boundsAt(m_at)), [&](const Convex& piece) {
                if (const std::optional<Hit> hit = hitBy(other, piece)) {
                    pushers.push_back({other, piece, *hit});
                }
            });
        });
    }

    [[nodiscard]] double depthIn(const Blocker& pusher) const {
        return distanceOut(pusher, placeMet(pusher), pusher.hit.normal, hasPassed(pusher));
    }

    /// A face says more than the corner at a seam does, and then the deepest. How a polygon was cut up has no say.
    [[nodiscard]] bool winsTie(const Blocker& a, const Blocker& b) const {
        if (a.hit.feature != b.hit.feature) {
            return a.hit.feature < b.hit.feature;
        }
        const double deeper = depthIn(a) - depthIn(b);
        return std::abs(deeper) > tieTolerance
                   ? deeper > 0
                   : a.obstacle.thing == b.obstacle.thing && isPreferredWayOut(a.hit.normal, b.hit.normal);
    }

    /// The earliest.
    Blocker takeFirst(std::vector<Blocker>& pushers) const {
        std::ranges::sort(pushers, {}, [](const Blocker& b) {
            const Box& box = b.piece.core;
            return std::tuple(b.hit.time, b.obstacle.thing, box.min.y, box.min.x, box.max.y, box.max.x);
        });
        const double first = pushers.front().hit.time;
        auto chosen = pushers.begin();
        for (auto other = chosen + 1; other != pushers.end() && other->hit.time <= first + tieTolerance; ++other) {
            chosen = winsTie(*other, *chosen) ? other : chosen;
        }
        const Blocker pusher = *chosen;
        pushers.erase(chosen);
        return pusher;
    }

    /// A push changes how the other pieces meet the body. One that it is clear of now is done with, unless the push
    /// took it right through.
    void reconsider(std::vector<Blocker>& pushers) const {
        for (Blocker& pusher : pushers) {
            pusher.hit = hitBy(pusher.obstacle, pusher.piece).value_or(Hit{infinity});
        }
        std::erase_if(pushers, [this](const Blocker& pusher) {
            return pusher.hit.time == infinity || (hasPassed(pusher) && depthIn(pusher) < leastSize() / 2);
        });
    }

    void crush(const Thing& pusher) {
        m_state.dead = true;
        m_tick.scratch.tracks[m_index].resting = true;
        m_tick.scratch.events.push_back({EventType::Death, m_body.object, pusher, 0, DeathCause::Crush});
    }

    /// One object alone crushes nothing: a body that is caught in its jaws keeps its place in them, if there is room.
    bool goAlongWith(const Obstacle& pusher) {
        const Vec2 place = startSeenFrom(pusher);
        ShapeCast cast{
            .body = m_index, .from = m_at, .move = place - m_at, .descending = place.y > m_at.y, .passesMovers = true};
        if (!isFree(m_tick, cast, place)) {
            return false;
        }
        cast.except = pusher.body;
        if (!firstBlockers(m_tick, cast).empty()) {
            return false;
        }
        goTo(place);
        return true;
    }

    /// Sliding out of one piece of an object can lead into the next, which then has its turn in a further round.
    void pushAll() {
        std::vector<Blocker>& pushers = m_tick.scratch.floors; // Riding is done with them.
        findPushers(pushers);
        for (int round = 0; !pushers.empty(); ++round) {
            for (; !pushers.empty(); reconsider(pushers)) {
                const Blocker pusher = takeFirst(pushers);
                const bool oneWay = pusher.obstacle.surface->oneWay;
                m_liftedOneWay = m_liftedOneWay || oneWay;
                if (round == mostRounds || (!push(pusher) && !oneWay)) {
                    if (!goAlongWith(pusher.obstacle)) {
                        crush(pusher.obstacle.thing);
                    }
                    return;
                }
            }
            findPushers(pushers);
            std::erase_if(pushers, [this](const Blocker& pusher) {
                return pusher.obstacle.surface->oneWay || !overlaps(m_body.shapeAt(m_at), pusher.piece);
            });
        }
    }

    /// Where the body was on the piece when they met, with the piece where it is now.
    [[nodiscard]] Vec2 placeMet(const Blocker& pusher) const {
        const Vec2 start = startSeenFrom(pusher.obstacle);
        return start + (m_at - start) * pusher.hit.time + pusher.hit.normal * pusher.hit.sunk;
    }

    /// Whether the object has gone by the body, or through it, since they met.
    [[nodiscard]] bool hasPassed(const Blocker& pusher) const {
        return !overlaps(m_body.shapeAt(m_at), pusher.obstacle.shape);
    }

    /// px along `way` back to the face that it `met`, or out of the whole object if that is nearer.
    [[nodiscard]] double distanceOut(const Blocker& pusher, Vec2 met, Vec2 way, bool passed) const {
        const Vec2 normal = pusher.hit.normal;
        const double toFace = std::max(0.0, dot(met - m_at, normal) / dot(way, normal));
        return passed ? toFace : std::min(toFace, exitDistance(m_body.shapeAt(m_at), way, pusher.obstacle.shape));
    }

    /// Moves the body out of a piece, along the normal or else along what is in the way. False if there is no room.
    bool push(const Blocker& pusher) {
        const bool oneWay = pusher.obstacle.surface->oneWay;
        const bool passed = hasPassed(pusher);
        const Vec2 met = placeMet(pusher);
        const Vec2 normal = oneWay ? upward : pusher.hit.normal;
        report(pusher, normal * distanceOut(pusher, met, normal, passed));
        Vec2 way = normal;
        for (int slide = 0; slide < mostPushSlides; ++slide) {
            const Vec2 move = way * distanceOut(pusher, met, way, passed);
            const std::span<const Blocker> blockers =
                firstBlockers(m_tick, {.body = m_index,
                                       .from = m_at,
                                       .move = move,
                                       .descending = move.y > 0,
                                       .passesMovers = true,
                                       .passesOneWay = m_liftedOneWay,
                                       .passesPaths = PathsPassed::Overlapped,
                                       .except = passed ? pusher.obstacle.body : -1});
            if (blockers.empty()) {
                const Vec2 flush = flushWith(m_body, m_at + move, way, pusher.piece.bounds());
                goTo(length(flush - m_at - move) <= tieTolerance ? flush : m_at + move);
                return true;
            }
            const Vec2 rest = move * (1 - blockers.front().hit.time);
            const Vec2 next = slideOn(blockers, way, normal);
            goTo(m_at + move - rest);
            for (const Blocker& blocker : blockers) {
                m_tick.addContact(m_index, blocker.obstacle, blockContact(m_body, m_at, rest, blocker));
            }
            if (oneWay || next == Vec2{}) {
                break;
            }
            way = next;
        }
        return passed ? distanceOut(pusher, met, normal, true) <= touchTolerance
                      : !overlaps(m_body.shapeAt(m_at), pusher.piece);
    }

    /// The way along `blockers` that still leads out along `normal`, or zero.
    static Vec2 slideOn(std::span<const Blocker> blockers, Vec2 way, Vec2 normal) {
        for (const Blocker& blocker : blockers) {
            const Vec2 slide = withoutPart(normal, blocker.hit.normal);
            const auto clears = [&](const Blocker& other) { return dot(slide, other.hit.normal) >= -1e-12; };
            if (dot(slide, normal) > 1e-9 && dot(slide, way) > 0 && std::ranges::all_of(blockers, clears)) {
                return unit(slide);
            }
        }
        return {};
    }

    void goTo(Vec2 place) {
        m_at = place;
        m_tick.bend(m_index, 0, m_at);
    }

    void report(const Blocker& pusher, Vec2 push) const {
        const Convex shape = m_body.shapeAt(m_at);
        Contact contact;
        contact.normal = pusher.hit.normal;
        contact.depth = dot(push, contact.normal);
        contact.point = contactPoint(shape.movedBy(push), pusher.piece, contact.normal);
        contact.wanted = shape.bounds();
        contact.other = pusher.obstacle.shape.bounds();
        m_tick.addContact(m_index, pusher.obstacle, contact);
        m_tick.note(m_index, SolverStep::Kind::Shove, push, pusher.obstacle.thing);
    }

    const TickContext& m_tick;
    int m_index;
    const Body& m_body;
    BodyState& m_state;
    Vec2& m_at;
    Vec2 m_from;         ///< Where it began this step.
    double m_before = 0; ///< The step's start, as a share of the tick.
    double m_after = 1;
    bool m_liftedOneWay = false; ///< In this step. Such a platform gives way rather than crush the body.
};

} // namespace

void carryAndPush(const TickContext& tick, int body, double farthest) {
    Pusher(tick, body).run(farthest);
}

} // namespace graze::core
