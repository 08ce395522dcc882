#include "sim/shove.h"

#include "sim/floors.h"
#include "sim/methods.h"

namespace graze::core {
namespace {

constexpr double mostSteps = 4096;
constexpr int mostPushes = 8;  // in a step
constexpr int mostSlides = 16; // in a push

class Shove {
public:
    Shove(const TickContext& tick, int body)
        : m_tick(tick), m_index(body), m_body(tick.body(body)), m_state(tick.state.bodies[body]), m_at(m_state.at) {}

    void run(double farthest) {
        const double speed = fastestNear(farthest);
        const Vec2 size = m_body.hull->bounds().size();
        const double steps = std::min(std::ceil(2 * speed / std::min(size.x, size.y)), mostSteps);
        for (int step = 0; step < steps && !m_state.dead; ++step) {
            m_before = step / steps;
            m_after = (step + 1) / steps;
            m_from = m_at;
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
        return obstacle.body >= 0 && m_tick.body(obstacle.body).motion == MotionKind::Path;
    }

    /// How far a path object goes in this step.
    [[nodiscard]] Vec2 stepOf(int path) const { return m_tick.pathAt(path, m_after) - m_tick.pathAt(path, m_before); }

    [[nodiscard]] double fastestNear(double reach) const {
        double fastest = 0;
        m_tick.forBodies(m_index, m_body.boundsAt(m_at).grown(reach + 1), [&](const Obstacle& other, Meeting) {
            fastest = std::max(fastest, isPath(other) ? length(m_tick.state.bodies[other.body].velocity) : 0);
        });
        return fastest;
    }

    /// Of the platforms that it stands on, the one that rises most carries it.
    void ride() {
        if (m_body.motion != MotionKind::Platformer || m_state.velocity.y < 0) {
            return;
        }
        m_tick.scratch.pathTime = m_before;
        std::optional<Obstacle> carrier;
        for (const Blocker& floor : floorsUnder(m_tick, m_index, m_at)) {
            if (isPath(floor.obstacle) && (!carrier || stepOf(floor.obstacle.body).y < stepOf(carrier->body).y)) {
                carrier = floor.obstacle;
            }
        }
        if (carrier) {
            m_tick.scratch.pathTime = m_after;
            m_tick.note(m_index, SolverStep::Kind::Carry, stepOf(carrier->body), carrier->thing);
            carryBy(m_tick, m_index, stepOf(carrier->body), carrier->body);
        }
    }

    /// The first platform that has run into the body in this step, and is not clear of it yet.
    [[nodiscard]] std::optional<Blocker> nextPusher(std::span<const int> done) const {
        std::optional<Blocker> first;
        const Convex was = m_body.shapeAt(m_from);
        const Convex now = m_body.shapeAt(m_at);
        m_tick.forBodies(m_index, was.bounds().joined(now.bounds()), [&](const Obstacle& other, Meeting meeting) {
            if (!isPath(other) || meeting == Meeting::Touch || std::ranges::count(done, other.body) > 0) {
                return;
            }
            const Placed earlier{other.shape.hull, m_tick.pathAt(other.body, m_before)};
            if (overlaps(was, earlier) || !overlaps(now, other.shape)) {
                return;
            }
            const Vec2 step = stepOf(other.body);
            const std::optional<Hit> hit = firstOverlap(was, m_at - m_from - step, earlier);
            const bool acts = hit && (meeting == Meeting::Block || (step.y < 0 && looksUp(hit->normal)));
            if (acts &&
                (!first || std::tie(hit->time, other.thing) < std::tie(first->hit.time, first->obstacle.thing))) {
                first = Blocker{other, {}, *hit};
            }
        });
        return first;
    }

    void pushAll() {
        std::array<int, mostPushes> done{};
        for (std::size_t count = 0; count < done.size(); ++count) {
            const std::optional<Blocker> pusher = nextPusher(std::span(done).first(count));
            if (!pusher) {
                return;
            }
            const Obstacle& platform = pusher->obstacle;
            const bool oneWay = platform.surface->oneWay;
            done[count] = platform.body;
            if (!push(platform, oneWay ? upward : pusher->hit.normal, !oneWay) && !oneWay) {
                m_state.dead = true;
                m_tick.scratch.tracks[m_index].resting = true;
                m_tick.scratch.events.push_back(
                    {EventType::Death, m_body.object, platform.thing, 0, DeathCause::Crush});
                return;
            }
        }
    }

    /// Moves the body out of `platform`, along `normal` or else along what is in the way. False if there is no room.
    bool push(const Obstacle& platform, Vec2 normal, bool slides) {
        report(platform, normal);
        Vec2 way = normal;
        for (int slide = 0; slide < mostSlides; ++slide) {
            const Vec2 move = way * exitDistance(m_body.shapeAt(m_at), way, platform.shape);
            const std::span<const Blocker> blockers = firstBlockers(m_tick, {.body = m_index,
                                                                             .from = m_at,
                                                                             .move = move,
                                                                             .descending = move.y > 0,
                                                                             .passesMovers = true,
                                                                             .except = platform.body});
            if (blockers.empty()) {
                const Vec2 flush = flushWith(m_body, m_at + move, way, platform.shape.bounds());
                goTo(length(flush - m_at - move) <= tieTolerance ? flush : m_at + move);
                return true;
            }
            const Vec2 rest = move * (1 - blockers.front().hit.time);
            const Vec2 next = slideOn(blockers, way, normal);
            goTo(m_at + move - rest);
            for (const Blocker& blocker : blockers) {
                m_tick.addContact(m_index, blocker.obstacle, blockContact(m_body, m_at, rest, blocker));
            }
            if (!slides || next == Vec2{}) {
                break;
            }
            way = next;
        }
        return !overlaps(m_body.shapeAt(m_at), platform.shape);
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

    void report(const Obstacle& platform, Vec2 normal) const {
        const Convex shape = m_body.shapeAt(m_at);
        Contact contact;
        contact.normal = normal;
        contact.depth = exitDistance(shape, normal, platform.shape);
        contact.point = approach(shape.movedBy(normal * contact.depth), platform.shape, 1).point;
        contact.wanted = shape.bounds();
        contact.other = platform.shape.bounds();
        m_tick.addContact(m_index, platform, contact);
        m_tick.note(m_index, SolverStep::Kind::Push, normal * contact.depth, platform.thing);
    }

    const TickContext& m_tick;
    int m_index;
    const Body& m_body;
    BodyState& m_state;
    Vec2& m_at;
    Vec2 m_from;         ///< Where it began this step.
    double m_before = 0; ///< The step's start, as a share of the tick.
    double m_after = 1;
};

} // namespace

void carryAndPush(const TickContext& tick, int body, double farthest) {
    Shove(tick, body).run(farthest);
}

} // namespace graze::core
