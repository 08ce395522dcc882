#include "analysis/audit/body_step.h"
#include "geometry/minkowski.h"
#include "level/exposure.h"

#include <fmt/format.h>

// Reported blocks that the geometry does not explain: `snag` and `gap`.

namespace graze::core {
namespace {

constexpr double leastReach = 0.01;  // px; a face is looked at over at least this length.
constexpr double cosineOf2 = 0.9994; // A game's normal may be rounded.
constexpr double sineOf2 = 0.035;

/// The normal of the face of `piece` that looks along `normal`, or else `normal` itself.
Vec2 nearestFaceNormal(const Convex& piece, Vec2 normal) {
    Vec2 best = normal;
    double closeness = cosineOf2;
    const auto offer = [&](Vec2 outward) {
        if (dot(outward, normal) > closeness) {
            closeness = dot(outward, normal);
            best = outward;
        }
    };
    std::ranges::for_each(std::array{upward, downward, leftward, rightward}, offer);
    for (std::size_t i = 0; i < piece.corners.size(); ++i) {
        offer(-perpendicular(unit(piece.corners[(i + 1) % piece.corners.size()] - piece.corners[i])));
    }
    return best;
}

class BlockCheck {
public:
    BlockCheck(const BodyStep& step, const Contact& contact)
        : m_step(step),
          m_contact(contact),
          m_reach(std::max(step.tolerance, leastReach)),
          m_hasNormal(contact.hasNormal() && !contact.derivedNormal) {}

    void run(std::vector<Violation>& violations) {
        const std::optional<Obstacle> other = m_step.now.find(m_contact.b);
        const std::optional<Vec2> carried = other ? shiftOf(*other) : Vec2{};
        if (!carried || (!other && (!m_contact.derivedCell || hasLostCells()))) {
            return;
        }
        m_carried = *carried;
        m_places = {m_step.end()};
        for (const Vec2 corner : m_step.state().via) {
            m_places.push_back({m_step.end().hull, corner});
        }
        if (m_step.start) {
            m_places.push_back(m_step.start->shape);
            addAxisCorners(m_step.start->shape.at, m_step.end().at);
        }
        if (m_carried != Vec2{}) { // The solid may have made its move before or after the body.
            for (const Placed& place : std::vector(m_places)) {
                m_places.push_back({place.hull, place.at + m_carried});
            }
        }
        for (std::size_t i = 0; i < m_places.size() && m_hasNormal && !m_explained; ++i) {
            lookAtFaces(m_places[i]);
        }
        if (m_explained && m_nearFace) {
            return;
        }
        if (m_buried && !m_explained) {
            if (m_step.history.bornInsideFor == 0) {
                violations.push_back(snag());
            }
        } else if (m_step.start && !movesInSteps() && !hasLostCells() && !cameNear(other) && !wasPushedOnItsWay()) {
            addGap(other, violations);
        }
    }

private:
    /// How far a solid went in the tick. Nothing unless it went straight, and is a part of the level or acts as one.
    [[nodiscard]] std::optional<Vec2> shiftOf(const Obstacle& other) const {
        if (m_step.stoodStill(other)) {
            return Vec2{};
        }
        const std::optional<Obstacle> was =
            m_step.start && other.body >= 0 ? m_step.before->find(other.thing) : std::nullopt;
        if (!was || !m_step.keptItsForm(other.thing.index) || *was->surface != *other.surface) {
            return std::nullopt;
        }
        const BodyFrame& theirs = m_step.now.frame.bodies[other.body];
        const bool isPlatform = !m_step.now.isRunning(other.body) ||
                                (theirs.recorded && !m_step.object().surface.solid && other.surface->solid);
        return isPlatform && !theirs.teleported && theirs.via.empty() ? std::optional(other.shape.at - was->shape.at)
                                                                      : std::nullopt;
    }

    /// A lift of the scene pushes in small steps, at places that lie between the two that it is known at.
    [[nodiscard]] bool wasPushedOnItsWay() const { return m_carried != Vec2{} && m_step.wasMovedByPath(); }

    /// A bounce within the tick ends away from the solid, though the body got there.
    void addGap(const std::optional<Obstacle>& other, std::vector<Violation>& violations) const {
        constexpr double slack = 1.1; // Gravity or thrust may have added to its speed.
        Violation violation = gap(other);
        if (other && m_step.state().via.empty() && m_contact.hasNormal()) {
            const Vec2 normal = apartOf(m_step.end(), other->shape, infinity).normal;
            const Vec2 out = m_hasNormal && dot(m_contact.normal, normal) > 0 ? m_contact.normal : normal;
            const double speed = m_step.speedAlong({}) + length(m_carried);
            const bool droppedItsMove =
                dot(m_step.move, out) == 0 && 2 * violation.size < m_step.speedAlong(-out) / slack;
            const std::optional<Vec2> after = m_step.velocityAfter();
            if (2 * violation.size <= slack * speed + m_step.tolerance && !droppedItsMove) {
                if (after && dot(*after - m_carried, out) > 0) {
                    return;
                }
                if (!after) {
                    violation.proviso =
                        Proviso{[out](Vec2 next) { return dot(next, out) <= 0; }, dot(m_step.move, out) <= 0};
                }
            }
        }
        violations.push_back(std::move(violation));
    }

    /// Whether that stretch of a moving solid's face lies against others that move with it.
    [[nodiscard]] bool isBuriedInConvoy(const Obstacle& solid, Vec2 from, Vec2 to, Vec2 outward) const {
        const auto isCovered = [&](double share) {
            const Vec2 point = from + (to - from) * share + outward * leastReach;
            bool covered = false;
            m_step.now.forNear(m_step.body, Box::at(point), [&](const Obstacle& other, Meeting meeting) {
                const std::optional<Vec2> shift =
                    other.body >= 0 && other.body != solid.body ? shiftOf(other) : std::nullopt;
                covered = covered || (meeting == Meeting::Block && shift && length(*shift - m_carried) < leastReach &&
                                      contains(other.shape, point));
            });
            return covered;
        };
        return m_carried != Vec2{} && std::ranges::all_of(std::array{0.01, 0.5, 0.99}, isCovered);
    }

    /// A game that moves one axis at a time is blocked between the two, and may not say where that was.
    void addAxisCorners(Vec2 from, Vec2 to) {
        if (m_step.state().recorded && m_step.state().via.empty() && !isAxisAligned(to - from)) {
            for (const Vec2 corner : {Vec2{to.x, from.y}, Vec2{from.x, to.y}}) {
                m_places.push_back({m_step.end().hull, corner});
            }
        }
    }

    /// A grid body stops a whole step short of a solid by design, which is no gap.
    [[nodiscard]] bool movesInSteps() const { return kindOf(m_step.object().motion) == MotionKind::Grid; }

    /// A game may report a block by a cell that it broke in the same tick.
    [[nodiscard]] bool hasLostCells() const {
        const FrameGeometry* before = m_step.before;
        return m_contact.derivedCell &&
               (before == nullptr || before->level.scene().layers[m_contact.b.index].cells !=
                                         m_step.now.level.scene().layers[m_contact.b.index].cells);
    }

    [[nodiscard]] bool isNamed(const Obstacle& other) const {
        return m_contact.derivedCell ? other.thing.isCell() && other.thing.index == m_contact.b.index
                                     : other.thing == m_contact.b;
    }

    [[nodiscard]] bool isBuried(Vec2 from, Vec2 to, Vec2 outward) const {
        return core::isBuried(m_step.now.level, from, to, outward, [&](const Obstacle& other) {
            return m_step.now.meeting(m_step.body, other) == Meeting::Block;
        });
    }

    void lookAtFace(const Convex& own, const Obstacle& other, const Convex& piece) {
        const Separation apart = separation(own, piece);
        if (apart.distance > m_reach) {
            return;
        }
        const Vec2 normal = nearestFaceNormal(piece, m_contact.normal);
        const Vec2 base = own.core.min;
        const Face face = faceOf(piece, normal, base);
        const bool level =
            std::abs(face.offset + piece.radius + faceOf(own, -normal, base).offset + own.radius) <= m_reach;
        const bool opposes = dot(apart.normal, normal) >= 0.5;
        if (!level && !opposes) {
            return;
        }
        const Vec2 along = perpendicular(normal);
        const double from = std::max(face.from, -faceOf(own, -along, base).offset - own.radius - m_reach);
        const double to = std::min(face.to, faceOf(own, along, base).offset + own.radius + m_reach);
        const Vec2 shift = base + normal * piece.radius;
        const double curve =
            piece.radius * sineOf2; // A round end goes on so far with a normal that passes for the face's.
        const Vec2 first = shift + face.pointAt(from - (from == face.from ? curve : 0));
        const Vec2 last = shift + face.pointAt(to + (to == face.to ? curve : 0));
        if (to - from > touchTolerance &&
            (other.body < 0 ? isBuried(first, last, normal) : isBuriedInConvoy(other, first, last, normal))) {
            if (level && isNamed(other) && shiftOf(other) && (!m_buried || other.thing < m_buried->thing)) {
                m_buried = other;
                m_seam = shift + face.pointAt((from + to) / 2);
            }
        } else if (to >= from || opposes) {
            m_explained = true;
            m_nearFace = m_nearFace || isNamed(other);
        }
    }

    /// Any exposed face with the reported normal explains the block, even if the game named its buried neighbour.
    void lookAtFaces(const Placed& place) {
        m_step.now.forNear(m_step.body, place.bounds().grown(m_reach), [&](const Obstacle& other, Meeting how) {
            if (how == Meeting::Touch && (!isNamed(other) || m_contact.derivedCell)) {
                return;
            }
            place.forPieces(other.shape.bounds().grown(m_reach), [&](const Convex& own) {
                other.shape.forPieces(own.bounds().grown(m_reach),
                                      [&](const Convex& piece) { lookAtFace(own, other, piece); });
            });
        });
    }

    /// Sweeps the whole way, since a fast body may touch a short floor only between its corners.
    [[nodiscard]] bool passesNear(const Obstacle& other) const {
        if (distanceTo(other, m_step.tolerance) <= m_step.tolerance) {
            return true;
        }
        const SweptShape swept = m_step.sweptShape();
        Way way = swept.via.empty() ? swept.straight() : swept.via;
        if (m_carried != Vec2{}) { // Seen from the solid, it may have been anywhere between its way and this copy.
            for (const Vec2 corner : Way(way.rbegin(), way.rend())) {
                way.push_back(corner + m_carried);
            }
            way.insert(way.end(), {Vec2{}, m_carried, swept.move});
        }
        for (std::size_t leg = 1; leg < way.size(); ++leg) {
            for (const Convex& own : swept.pieces) {
                const Convex grown = shrunk(own.movedBy(way[leg - 1]), -m_step.tolerance);
                if (firstOverlap(grown, way[leg] - way[leg - 1], other.shape)) {
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] bool cameNear(const std::optional<Obstacle>& other) const {
        if (!m_contact.derivedCell) {
            return passesNear(*other);
        }
        // The game named only a layer. If a cell of it lies along the normal, being near its floor does not count.
        const bool wallAhead = other && m_hasNormal;
        Box region;
        for (const Placed& place : m_places) {
            region = region.joined(place.bounds().grown(m_reach));
        }
        bool near = false;
        m_step.now.forNear(m_step.body, region, [&](const Obstacle& cell, Meeting meeting) {
            near = near || (isNamed(cell) && meeting != Meeting::Touch && passesNear(cell) &&
                            (!wallAhead || cell.thing == other->thing || liesAcross(cell)));
        });
        return near;
    }

    /// Whether the cell lies along the normal, in either sense: engines differ in which of the two it belongs to.
    [[nodiscard]] bool liesAcross(const Obstacle& cell) const {
        return std::ranges::any_of(m_places, [&](const Placed& place) {
            const Separation apart = apartOf(place, cell.shape, m_step.tolerance);
            return apart.distance < -m_step.tolerance || std::abs(dot(apart.normal, m_contact.normal)) > 0.1;
        });
    }

    [[nodiscard]] double distanceTo(const Obstacle& other, double reach) const {
        double least = infinity;
        for (const Placed& place : m_places) {
            least = std::min(least, apartOf(place, other.shape, reach).distance);
        }
        return least;
    }

    [[nodiscard]] Violation snag() const {
        return m_step.violation(
            FindingKind::Snag, *m_buried, m_seam,
            [step = m_step, thing = m_buried->thing, side = m_contact.side(), seam = m_seam] {
                return fmt::format("{} caught its {} side on a buried face of {} at {}; move and resolve one axis at a "
                                   "time, or skip faces that have a solid neighbour.",
                                   step.object().id, keyword(side), step.nameOf(thing), roundedText(seam));
            });
    }

    [[nodiscard]] Violation gap(const std::optional<Obstacle>& other) const {
        const double distance = other ? distanceTo(*other, infinity) : 0;
        const auto text = [&step = m_step, thing = m_contact.b, distance] {
            const bool isWithinAStep =
                distance > 0 && distance <= std::max(step.speedAlong({}), step.history.traits.fastest);
            return fmt::format(
                "{} was blocked {} {}; {}.", step.object().id,
                distance > 0 ? roundedText(distance) + " px short of" : "far from every solid cell of",
                step.nameOf(thing),
                isWithinAStep
                    ? "move it up to the surface instead of dropping the move"
                    : "the game tests a larger shape or another place than the one recorded, or drops the whole move");
        };
        const Placed own = m_step.end();
        const Vec2 at = other ? approach(own.hull->firstPiece().movedBy(own.at), other->shape, infinity).point
                              : own.bounds().centre();
        return m_step.violation(FindingKind::Gap, other.value_or(Obstacle{m_contact.b, own}), at, text, distance);
    }

    const BodyStep& m_step;
    const Contact& m_contact;
    double m_reach;
    bool m_hasNormal;
    Vec2 m_carried;               ///< How far the solid went in the tick.
    std::vector<Placed> m_places; ///< The body at its end, its `via` and its start.
    bool m_explained = false;     ///< An exposed face near it has the reported normal.
    bool m_nearFace = false;      ///< That face belongs to what the contact names.
    std::optional<Obstacle> m_buried;
    Vec2 m_seam;
};

} // namespace

void checkBlocks(const BodyStep& step, std::vector<Violation>& violations) {
    for (const Contact& contact : step.now.frame.contactsOf(step.state().object)) {
        if (contact.kind == ContactKind::Block && !contact.derived) {
            BlockCheck(step, contact).run(violations);
        }
    }
}

} // namespace graze::core
