#include "sim/touches.h"

#include "sim/test_log.h"

#include <forward_list>

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// The box that `body` meets `surface` with in place of its shape, from its own place.
std::optional<Box> hurtboxAgainst(const Body& body, const Surface& surface, bool isOfNpc) {
    const std::optional<Rect>& hurtbox = body.source->hurtbox;
    const bool hazard = (!surface.solid || isOfNpc) && (surface.deadly || surface.damage > 0);
    return hurtbox && hazard && isPlayer(body.motion) ? std::optional(hurtbox->box()) : std::nullopt;
}

/// Where a way is at `time`, on the leg that ends at `way[leg]`.
Vec2 placeOnLeg(std::span<const Waypoint> way, std::size_t leg, double time) {
    const Waypoint& from = way[leg - 1];
    const Waypoint& to = way[leg];
    return time >= to.time ? to.at : from.at + (to.at - from.at) * ((time - from.time) / (to.time - from.time));
}

class Touches {
public:
    Touches(const TickContext& tick, int body)
        : m_tick(tick),
          m_index(body),
          m_body(tick.body(body)),
          m_end(tick.state.bodies[body].at),
          m_way(tick.scratch.ways[0]),
          m_brushes(tick.scratch.brushes) {
        m_brushes.clear();
        fillWay(body, m_way);
        m_reach = m_body.box;
        if (const std::optional<Rect>& hurtbox = m_body.source->hurtbox) {
            m_reach = m_reach.joined(hurtbox->box());
        }
    }

    void run() {
        gather();
        for (const SweptTouch& brush : m_brushes) {
            report(brush);
        }
    }

private:
    /// Leaves the earliest brush of each thing in the scratch.
    void gather() {
        TestLog log(m_tick, m_index, Note::Touchables, m_way.front().at, m_end - m_way.front().at);
        Box covered;
        for (std::size_t leg = 1; leg < m_way.size(); ++leg) {
            brushStill(log, leg);
            covered = covered.joined(m_reach.movedBy(m_way[leg - 1].at).swept(m_way[leg].at - m_way[leg - 1].at));
        }
        std::ranges::sort(m_brushes, {}, [](const SweptTouch& b) { return std::tie(b.key, b.time, b.leg); });
        const auto later = std::ranges::unique(m_brushes, {}, &SweptTouch::key);
        m_brushes.erase(later.begin(), later.end());
        if (m_tick.level.bodiesCanTouch()) {
            brushBodies(log, covered);
        }
    }

    /// What stood still is met on the way that a rider really took, and what moved on one with its ride spread out.
    void brushBodies(TestLog& log, const Box& covered) {
        const bool isShoved = m_tick.scratch.tracks[m_index].shoved;
        const auto forTouchable = [&](bool still, auto brush) {
            m_tick.forBodies(m_index, covered, [&](const Obstacle& other, Meeting meeting) {
                if (meeting == Meeting::Touch && looksFor(other.body) &&
                    (isShoved && stoodStill(other.body)) == still) {
                    brush(withHurtbox(other));
                }
            });
        };
        if (isShoved) {
            forTouchable(true, [&](const Obstacle& other) { brushStillBody(log, other); });
        }
        spreadShove(m_index, m_way);
        forTouchable(false, [&](const Obstacle& other) { brushBody(log, other); });
    }

    [[nodiscard]] bool stoodStill(int body) const {
        const Track& track = m_tick.scratch.tracks[body];
        return track.lastBend < 0 && track.start == m_tick.state.bodies[body].at;
    }

    [[nodiscard]] Obstacle withHurtbox(Obstacle other) {
        if (const std::optional<Box> box =
                hurtboxAgainst(m_tick.body(other.body), m_body.source->surface, isNpc(m_body.motion))) {
            other.shape.hull = &m_hurtboxes.emplace_front(*box);
        }
        return other;
    }

    void brushStillBody(TestLog& log, const Obstacle& other) {
        for (std::size_t leg = 1; leg < m_way.size(); ++leg) {
            if (const std::optional<SweptTouch> brush = brushOf(log, other, {}, m_way[leg - 1], m_way[leg])) {
                m_brushes.push_back(*brush);
                return;
            }
        }
    }

    /// A touch of two bodies is left to its `a`, unless the other is a player that could find what `a` would miss.
    [[nodiscard]] bool looksFor(int other) const {
        const Body& theirs = m_tick.body(other);
        if (isPlayer(theirs.motion) && !m_tick.isActive(other)) {
            return false; // A contact now would keep that of its first tick from being new.
        }
        const bool seesMore =
            m_body.source->hurtbox || (m_body.method == Method::Swept && theirs.method != Method::Swept);
        return m_tick.leads(m_index, other) || (isPlayer(m_body.motion) && seesMore);
    }

    /// A method that is not swept tests only the end of the move, as if everything had been there all along.
    void fillWay(int body, std::vector<Waypoint>& way) const {
        const Vec2 end = m_tick.state.bodies[body].at;
        if (m_body.method == Method::Swept) {
            m_tick.scratch.wayOf(body, end, way);
        } else {
            way.assign(2, {1, end});
        }
    }

    /// A platform carries its rider all through the tick, and not at its start. So a hazard that moves along with it
    /// keeps its distance.
    void spreadShove(int body, std::vector<Waypoint>& way) const {
        if (!m_tick.scratch.tracks[body].shoved || way.front().time > 0) {
            return;
        }
        const auto ownStart = std::ranges::upper_bound(way, 0.0, {}, &Waypoint::time) - 1;
        const Vec2 shove = ownStart->at - way.front().at;
        way.erase(way.begin(), ownStart);
        for (Waypoint& point : way) {
            point.at = point.at - shove * (1 - point.time);
        }
    }

    [[nodiscard]] Convex shapeAgainst(const Obstacle& other, Vec2 at) const {
        const std::optional<Box> hurtbox =
            hurtboxAgainst(m_body, *other.surface, other.body >= 0 && isNpc(m_tick.body(other.body).motion));
        return hurtbox ? Convex::box(hurtbox->movedBy(at)) : m_body.shapeAt(at);
    }

    /// The first overlap while the body goes `from` and `to` and `other` moves by `otherMove`.
    [[nodiscard]] std::optional<SweptTouch> brushOf(TestLog& log, const Obstacle& other, Vec2 otherMove, Waypoint from,
                                                    Waypoint to) const {
        const Convex shape = shapeAgainst(other, from.at);
        const Vec2 move = to.at - from.at - otherMove;
        const std::optional<Hit> hit = firstOverlap(shape, move, other.shape);
        if (log.isOn()) {
            noteTest(log, other, otherMove, from, to, hit);
        }
        if (!hit) {
            return std::nullopt;
        }
        const Vec2 point = approach(shape.movedBy(move * hit->time), other.shape, 1).point + otherMove * hit->time;
        Contact contact;
        contact.b = other.thing;
        contact.kind = ContactKind::Touch;
        return SweptTouch{m_tick.keyOf(contact), other, from.time + (to.time - from.time) * hit->time, hit->normal,
                          point};
    }

    /// It is measured where the two first overlap, or else at the end.
    void noteTest(TestLog& log, Obstacle other, Vec2 otherMove, Waypoint from, Waypoint to,
                  const std::optional<Hit>& hit) const {
        const double share = hit ? hit->time : 1;
        const Vec2 at = from.at + (to.at - from.at) * share;
        other.shape.at = other.shape.at + otherMove * share;
        const Note met = share > 0 ? Note::Reaches : Note::Overlaps;
        const Note missed = m_body.method == Method::Swept ? Note::Misses : Note::IsClear;
        log.add(hit ? met : missed, other, at, shapeAgainst(other, at), from.time + (to.time - from.time) * share);
    }

    void brushStill(TestLog& log, std::size_t leg) {
        const Waypoint from = m_way[leg - 1];
        const Waypoint to = m_way[leg];
        forStretches(m_reach.movedBy(from.at), to.at - from.at, [&](const Box& region, double) {
            m_tick.forStill(m_index, region, [&](const Obstacle& other, Meeting meeting) {
                if (meeting != Meeting::Touch) {
                    return;
                }
                m_tick.noteTest(m_index, other.thing);
                if (std::optional<SweptTouch> brush = brushOf(log, other, {}, from, to)) {
                    brush->leg = leg;
                    keep(*brush);
                }
            });
            return true;
        });
    }

    /// Of the many cells or edges that share a key only the earliest is kept, so a lake costs no memory.
    void keep(const SweptTouch& brush) {
        const auto twin = brush.obstacle.thing.isObject() ? m_brushes.end()
                                                          : std::ranges::find(m_brushes, brush.key, &SweptTouch::key);
        if (twin == m_brushes.end()) {
            m_brushes.push_back(brush);
        } else if (std::tie(brush.time, brush.obstacle.thing) < std::tie(twin->time, twin->obstacle.thing)) {
            *twin = brush;
        }
    }

    /// Walks both ways together, one stretch at a time in which neither bends.
    void brushBody(TestLog& log, const Obstacle& other) {
        std::vector<Waypoint>& theirs = m_tick.scratch.ways[1];
        fillWay(other.body, theirs);
        spreadShove(other.body, theirs);
        for (std::size_t own = 1, leg = 1; own < m_way.size() && leg < theirs.size();) {
            const double begin = std::max(m_way[own - 1].time, theirs[leg - 1].time);
            const double end = std::min(m_way[own].time, theirs[leg].time);
            Obstacle then = other;
            then.shape.at = placeOnLeg(theirs, leg, begin);
            if (std::optional<SweptTouch> brush =
                    brushOf(log, then, placeOnLeg(theirs, leg, end) - then.shape.at,
                            {begin, placeOnLeg(m_way, own, begin)}, {end, placeOnLeg(m_way, own, end)})) {
                brush->obstacle = other;
                m_brushes.push_back(*brush);
                return;
            }
            ++(m_way[own].time <= theirs[leg].time ? own : leg);
        }
    }

    void report(const SweptTouch& brush) const {
        const Obstacle& other = brush.obstacle;
        const Separation atEnd = approach(shapeAgainst(other, m_end), other.shape, 0).apart;
        Contact contact;
        contact.kind = ContactKind::Touch;
        contact.normal = atEnd.overlaps() ? atEnd.normal : brush.normal;
        contact.depth = atEnd.overlaps() ? -atEnd.distance : 0;
        contact.point = brush.point;
        contact.time = brush.time;
        contact.wanted = shapeAgainst(other, m_tick.scratch.tracks[m_index].wanted).bounds();
        contact.other = other.shape.bounds();
        m_tick.addContact(m_index, other, contact);
        m_tick.noteContact(m_index, m_end, other.thing, contact);
    }

    const TickContext& m_tick;
    int m_index;
    const Body& m_body;
    Vec2 m_end;
    Box m_reach; ///< Round its shape and its hurtbox.
    std::vector<Waypoint>& m_way;
    std::vector<SweptTouch>& m_brushes;
    std::forward_list<Hull> m_hurtboxes; ///< Of the other players that its brushes are with.
};

} // namespace

void findTouches(const TickContext& tick, int body) {
    Touches(tick, body).run();
}

} // namespace graze::core
