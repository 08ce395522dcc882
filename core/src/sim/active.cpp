#include "sim/active.h"

#include "geometry/trig.h"
#include "level/exposure.h"

namespace graze::core {
namespace {

/// One edge of a thing, or its whole outline if that is round.
struct Edge {
    ActiveSegment segment;
    Vec2 outward;          ///< Unit normal; zero if it is round.
    bool twoSided = false; ///< A polyline's.
};

std::vector<Outline> outlinesOf(const TickContext& tick, const Obstacle& obstacle) {
    const Scene& scene = tick.level.scene();
    const Thing& thing = obstacle.thing;
    if (thing.isCell()) {
        return tick.level.tilesOf(thing.index)[thing.glyph].outlines;
    }
    if (thing.isEdge()) {
        const auto [topLeft, topRight, bottomRight, bottomLeft] = scene.world.bounds.value_or(Rect{}).box().corners();
        const std::array<Polygon, 4> inwardFacing{
            {{topLeft, bottomLeft}, {bottomRight, topRight}, {topRight, topLeft}, {bottomLeft, bottomRight}}};
        return {{inwardFacing[thing.index]}};
    }
    Shape shape = scene.objects[thing.index].shape;
    if (obstacle.body >= 0) {
        shape.angle = isMover(tick.body(obstacle.body).motion) ? 0 : tick.state.bodies[obstacle.body].angle;
    }
    return {outlineOf(shape)};
}

std::vector<Edge> edgesOf(const TickContext& tick, const Obstacle& obstacle) {
    std::vector<Edge> edges;
    for (const Outline& outline : outlinesOf(tick, obstacle)) {
        if (outline.radius > 0) {
            return {{{obstacle.thing, 0, true, {}, {}}, {}}};
        }
        for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
            const Vec2 from = obstacle.shape.at + outline.points[i];
            const Vec2 to = obstacle.shape.at + outline.edgeEnd(i);
            edges.push_back({{obstacle.thing, static_cast<int>(edges.size()), false, from, to},
                             -perpendicular(unit(to - from)),
                             !outline.closed && !obstacle.thing.isEdge()});
        }
    }
    return edges;
}

class Watcher {
public:
    Watcher(const TickContext& tick, Detail& detail, int body)
        : m_tick(tick),
          m_detail(detail),
          m_index(body),
          m_body(tick.body(body)),
          m_watch(tick.level.scene().world.watch + touchTolerance) {
        std::vector<Waypoint>& way = tick.scratch.ways[0];
        tick.scratch.wayOf(body, tick.state.bodies[body].at, way);
        for (const Waypoint& point : way) {
            m_swept = m_swept.joined(m_body.boundsAt(point.at));
        }
        const auto own = std::ranges::equal_range(tick.scratch.contacts, m_body.object, {}, &Contact::a);
        m_contacts = {own.begin(), own.end()};
    }

    void run() {
        m_tick.forNear(m_index, m_swept.grown(m_watch), [&](const Obstacle& obstacle, Meeting meeting) {
            if (obstacle.body < 0 || !isProp(m_tick.body(obstacle.body).motion)) {
                addNearEdges(obstacle, meeting);
            }
            measure(obstacle);
        });
        addEdgesOfContacts();
        addNearestMiss();
    }

    void addEdgesOfContacts() {
        for (const Contact& contact : m_contacts) {
            addEdgeThatMade(contact);
        }
    }

private:
    [[nodiscard]] bool isBuriedEdge(const Obstacle& owner, Vec2 from, Vec2 to, Vec2 outward) const {
        return isBuried(m_tick.level, from, to, owner.surface->solid ? outward : Vec2{}, [&](const Obstacle& solid) {
            return !m_tick.level.tags().keepsApart(m_body.object, solid.thing) &&
                   !m_tick.state.isGone(m_tick.level, solid.thing);
        });
    }

    /// A round outline is judged by the polygon that is drawn round it.
    [[nodiscard]] bool isBuriedOutline(const Obstacle& owner) const {
        constexpr int corners = 24;
        const Convex shape = owner.shape.hull->firstPiece().movedBy(owner.shape.at);
        const auto corner = [&](int i) {
            const Vec2 way = direction(360.0 * i / corners);
            return contactPoint(Convex::circle(shape.core.centre(), 0), shape, way) + way * (shape.radius * 0.01);
        };
        for (int i = 0; i < corners; ++i) {
            if (!isBuriedEdge(owner, corner(i), corner(i + 1), {})) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool isExposed(const Obstacle& owner, const Edge& edge) const {
        const auto& [thing, number, round, from, to] = edge.segment;
        if (round) {
            return !isBuriedOutline(owner);
        }
        return !isBuriedEdge(owner, from, to, edge.outward) ||
               (edge.twoSided && !isBuriedEdge(owner, from, to, -edge.outward));
    }

    [[nodiscard]] bool isNear(const Obstacle& owner, const Edge& edge) const {
        if (edge.segment.round) {
            return approach(Convex::box(m_swept), owner.shape, m_watch).apart.distance <= m_watch;
        }
        const std::array ends{edge.segment.from, edge.segment.to};
        const Convex line = Convex::polygon(ends);
        return line.core.meets(m_swept.grown(m_watch)) && separation(Convex::box(m_swept), line).distance <= m_watch;
    }

    void addNearEdges(const Obstacle& obstacle, Meeting meeting) {
        for (const Edge& edge : edgesOf(m_tick, obstacle)) {
            const bool canMeet = meeting != Meeting::OneWay || edge.segment.round || edge.outward.y < 0 ||
                                 (edge.twoSided && edge.outward.y != 0);
            if (canMeet && isNear(obstacle, edge) && isExposed(obstacle, edge)) {
                m_detail.active.push_back(edge.segment);
            }
        }
    }

    void addEdgeThatMade(const Contact& contact) {
        const int other = contact.b.isObject() ? m_tick.level.bodyOf(contact.b.index) : -1;
        if (other >= 0 && isMover(m_tick.body(other).motion)) {
            addFacingEdge(contact, m_tick.obstacleOf(other));
        } else if (contact.kind == ContactKind::Block) {
            const std::size_t shown = m_detail.active.size();
            m_tick.forNear(m_index, Box::at(contact.point).grown(1), [&](const Obstacle& obstacle, Meeting) {
                if (obstacle.thing == contact.b) {
                    addBlockingEdge(contact, obstacle);
                }
            });
            if (other >= 0 && m_detail.active.size() == shown) { // A path object that has moved on since.
                addFacingEdge(contact, m_tick.obstacleOf(other));
            }
        }
        const auto isOfIt = [&](const ActiveSegment& segment) { return segment.thing == contact.b; };
        if (std::none_of(m_detail.active.rbegin(), m_detail.active.rend(), isOfIt)) {
            addAnyEdgeOf(contact, other);
        }
    }

    /// For a path object that only touched and has moved on, or a block whose point is on no edge.
    void addAnyEdgeOf(const Contact& contact, int other) {
        if (other >= 0 && isKinematic(m_tick.body(other).motion)) {
            addFacingEdge(contact, m_tick.obstacleOf(other));
        } else if (other < 0 && contact.kind == ContactKind::Block) {
            m_tick.forStill(m_index, Box::at(contact.other.centre()), [&](const Obstacle& obstacle, Meeting) {
                if (obstacle.thing == contact.b) {
                    addFacingEdge(contact, obstacle);
                }
            });
        }
    }

    /// The other body may have flown far from where they met, so its edge is told by the normal alone.
    void addFacingEdge(const Contact& contact, const Obstacle& other) {
        const auto facing = [&](const Edge& edge) {
            const double along = dot(edge.outward, contact.normal);
            return edge.twoSided ? std::abs(along) : along;
        };
        m_detail.active.push_back(std::ranges::max(edgesOf(m_tick, other), {}, facing).segment);
    }

    /// A block shows its edge even if that is buried or far off, as with the methods that snag or stop short.
    void addBlockingEdge(const Contact& contact, const Obstacle& obstacle) {
        const std::vector<Edge> edges = edgesOf(m_tick, obstacle);
        const auto misfit = [&](const Edge& edge) {
            const double facing = dot(edge.outward, contact.normal);
            const Vec2 nearest = closestOnSegment(contact.point, edge.segment.from, edge.segment.to);
            const bool buried = m_body.method == Method::Swept && !isExposed(obstacle, edge);
            return std::tuple(std::max(1e-3, length(nearest - contact.point)), buried,
                              edge.twoSided ? -std::abs(facing) : -facing);
        };
        const auto atPoint = [&](const Edge& edge) {
            return edge.segment.round ||
                   Box::between(edge.segment.from, edge.segment.to).grown(1).meets(Box::at(contact.point));
        };
        const Edge* best = nullptr;
        for (const Edge& edge : edges) {
            if (atPoint(edge) && (best == nullptr || misfit(edge) < misfit(*best))) {
                best = &edge;
            }
        }
        if (best != nullptr) {
            m_detail.active.push_back(best->segment);
        }
    }

    void measure(const Obstacle& obstacle) {
        const Approach nearest = approach(m_body.shapeAt(m_tick.state.bodies[m_index].at), obstacle.shape, m_watch);
        if (nearest.apart.distance <= m_watch) {
            m_near.push_back(
                {m_body.object, obstacle.thing, nearest.point, nearest.apart.normal, nearest.apart.distance});
        }
    }

    /// The next cell of a floor that the body lies on is no miss.
    void addNearestMiss() {
        const auto alike = [](const Thing& a, const Thing& b) {
            return a.kind == b.kind && a.index == b.index && a.glyph == b.glyph;
        };
        std::ranges::sort(m_near, {}, [](const NearMiss& miss) { return std::tie(miss.distance, miss.thing); });
        const auto apart = std::ranges::upper_bound(m_near, touchTolerance, {}, &NearMiss::distance);
        const auto missed = std::find_if(apart, m_near.end(), [&](const NearMiss& miss) {
            return std::none_of(m_near.begin(), apart,
                                [&](const NearMiss& met) { return alike(met.thing, miss.thing); }) &&
                   std::ranges::none_of(m_contacts, [&](const Contact& met) { return alike(met.b, miss.thing); });
        });
        if (missed != m_near.end()) {
            m_detail.nearMisses.push_back(*missed);
        }
    }

    const TickContext& m_tick;
    Detail& m_detail;
    int m_index;
    const Body& m_body;
    double m_watch;
    Box m_swept;
    std::span<const Contact> m_contacts;
    std::vector<NearMiss> m_near;
};

void addSpikeSides(const TickContext& tick, Detail& detail, int body) {
    const Obstacle spike = tick.obstacleOf(body);
    if (tick.state.bodies[body].armed || std::ranges::count(tick.scratch.contacts, spike.thing, &Contact::b) > 0) {
        const std::vector<Edge> edges = edgesOf(tick, spike); // The base comes last.
        detail.active.insert(detail.active.end(), {edges[0].segment, edges[1].segment});
    }
}

/// The one step of a body that tests nothing itself.
void notePlainMove(const TickContext& tick, int body) {
    using Note = SolverStep::Kind;
    const Track& track = tick.scratch.tracks[body];
    const BodyState& state = tick.state.bodies[body];
    if (track.resting && track.teleported && !track.hasArrived) {
        tick.note(body, Note::Respawn, state.at);
    } else if (tick.isActive(body) && isKinematic(tick.body(body).motion)) {
        tick.noteAt(body, track.start, Note::Path, state.at - track.start);
    } else if (tick.isActive(body) && isProp(tick.body(body).motion)) {
        tick.note(body, track.teleported ? Note::Recycle : Note::Watch, state.at - track.start, {},
                  state.armed ? 1 : 0);
    }
}

bool isSameHitOnAnotherPiece(const SolverStep& a, const SolverStep& b) {
    return a.kind == SolverStep::Kind::Hit &&
           std::tie(a.kind, a.body, a.thing, a.time, a.vector) == std::tie(b.kind, b.body, b.thing, b.time, b.vector);
}

template <class T, class Key>
void sortUnique(std::vector<T>& list, Key key) {
    std::ranges::sort(list, {}, key);
    const auto twins = std::ranges::unique(list, {}, key);
    list.erase(twins.begin(), twins.end());
}

} // namespace

void finishDetail(const TickContext& tick, Detail& detail) {
    for (int index = 0; index < tick.bodyCount(); ++index) {
        const Body& body = tick.body(index);
        if (!tick.wantsDetailOf(index)) {
            continue;
        }
        notePlainMove(tick, index);
        if (!tick.isActive(index)) {
            Watcher(tick, detail, index).addEdgesOfContacts(); // Others can run into a body that has just respawned.
        } else if (isMover(body.motion)) {
            tick.note(index, SolverStep::Kind::End, tick.state.bodies[index].at);
            if (!isNpc(body.motion)) { // Red round every enemy would hide the player's.
                Watcher(tick, detail, index).run();
            }
        } else if (isProp(body.motion) && !body.marker) {
            addSpikeSides(tick, detail, index);
        }
    }
    sortUnique(detail.active, [](const ActiveSegment& segment) { return std::pair(segment.thing, segment.edge); });
    sortUnique(detail.testedCells, std::identity{});
    std::ranges::stable_sort(detail.steps, {}, &SolverStep::body);
    const auto repeats = std::ranges::unique(detail.steps, isSameHitOnAnotherPiece);
    detail.steps.erase(repeats.begin(), repeats.end());
}

} // namespace graze::core
