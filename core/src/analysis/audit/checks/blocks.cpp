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
        if (other ? !m_step.stoodStill(*other) : !m_contact.derivedCell || hasLostCells()) {
            return;
        }
        m_places = {m_step.end()};
        for (const Vec2 corner : m_step.state().via) {
            m_places.push_back({m_step.end().hull, corner});
        }
        if (m_step.start) {
            m_places.push_back(m_step.start->shape);
            addAxisCorners(m_step.start->shape.at, m_step.end().at);
        }
        for (std::size_t i = 0; i < m_places.size() && m_hasNormal && !m_explained; ++i) {
            lookAtFaces(m_places[i]);
        }
        if (m_explained && m_nearFace) {
            return;
        }
        if (m_buried && !m_explained) {
            violations.push_back(snag());
        } else if (m_step.start && !movesInSteps() && !hasLostCells() && !cameNear(other)) {
            violations.push_back(gap(other));
        }
    }

private:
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
        if (to - from > touchTolerance && other.body < 0 &&
            isBuried(shift + face.pointAt(from - (from == face.from ? curve : 0)),
                     shift + face.pointAt(to + (to == face.to ? curve : 0)), normal)) {
            if (level && isNamed(other) && m_step.stoodStill(other) && (!m_buried || other.thing < m_buried->thing)) {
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
        const Way way = swept.via.empty() ? swept.straight() : swept.via;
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
        const std::string distance = other ? fmt::format("{} px short of", roundedText(distanceTo(*other, infinity)))
                                           : std::string("far from every solid cell of");
        const Placed own = m_step.end();
        return m_step.violation(FindingKind::Gap, other.value_or(Obstacle{m_contact.b, own}),
                                other ? approach(own.hull->firstPiece().movedBy(own.at), other->shape, infinity).point
                                      : own.bounds().centre(),
                                [step = m_step, thing = m_contact.b, distance] {
                                    return fmt::format(
                                        "{} was blocked {} {}; move it up to the surface instead of dropping the move.",
                                        step.object().id, distance, step.nameOf(thing));
                                });
    }

    const BodyStep& m_step;
    const Contact& m_contact;
    double m_reach;
    bool m_hasNormal;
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
