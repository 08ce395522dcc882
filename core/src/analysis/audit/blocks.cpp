#include "analysis/audit/inquiry.h"
#include "geometry/minkowski.h"
#include "level/exposure.h"

#include <fmt/format.h>

// Blocks that the geometry does not bear out: `snag` and `gap`.

namespace graze::core {
namespace {

constexpr double leastReach = 0.01;  // px; a face is looked at over at least this length.
constexpr double cosineOf2 = 0.9994; // A game's normal may be rounded.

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
    BlockCheck(const Inquiry& inquiry, const Contact& contact)
        : m_inquiry(inquiry),
          m_contact(contact),
          m_reach(std::max(inquiry.tolerance, leastReach)),
          m_hasNormal(contact.hasNormal() && !contact.derivedNormal) {}

    void run(std::vector<Sighting>& seen) {
        const std::optional<Obstacle> other = m_inquiry.now.find(m_contact.b);
        if (other ? !m_inquiry.stoodStill(*other) : !m_contact.derivedCell || hasLostCells()) {
            return;
        }
        m_places = {m_inquiry.end()};
        for (const Vec2 corner : m_inquiry.state().via) {
            m_places.push_back({m_inquiry.end().hull, corner});
        }
        if (m_inquiry.start) {
            m_places.push_back(m_inquiry.start->shape);
            addAxisCorners(m_inquiry.start->shape.at, m_inquiry.end().at);
        }
        for (std::size_t i = 0; i < m_places.size() && m_hasNormal && !m_borneOut; ++i) {
            lookAtFaces(m_places[i]);
        }
        if (m_borneOut && m_nearFace) {
            return;
        }
        if (m_buried && !m_borneOut) {
            seen.push_back(snag());
        } else if (m_inquiry.start && !movesInSteps() && !hasLostCells() && !cameNear(other)) {
            seen.push_back(gap(other));
        }
    }

private:
    /// A game that moves one axis at a time is blocked between the two, and may not say where that was.
    void addAxisCorners(Vec2 from, Vec2 to) {
        if (m_inquiry.state().recorded && m_inquiry.state().via.empty() && !isAxisAligned(to - from)) {
            for (const Vec2 corner : {Vec2{to.x, from.y}, Vec2{from.x, to.y}}) {
                m_places.push_back({m_inquiry.end().hull, corner});
            }
        }
    }

    /// Keeping to its grid is what such a body is meant to do.
    [[nodiscard]] bool movesInSteps() const { return kindOf(m_inquiry.object().motion) == MotionKind::Grid; }

    /// A game may report a block by a cell that it broke in the same tick.
    [[nodiscard]] bool hasLostCells() const {
        const Stage* before = m_inquiry.before;
        return m_contact.derivedCell &&
               (before == nullptr || before->level.scene().layers[m_contact.b.index].cells !=
                                         m_inquiry.now.level.scene().layers[m_contact.b.index].cells);
    }

    [[nodiscard]] bool isNamed(const Obstacle& other) const {
        return m_contact.derivedCell ? other.thing.isCell() && other.thing.index == m_contact.b.index
                                     : other.thing == m_contact.b;
    }

    [[nodiscard]] bool isBuried(Vec2 from, Vec2 to, Vec2 outward) const {
        return core::isBuried(m_inquiry.now.level, from, to, outward, [&](const Obstacle& other) {
            return m_inquiry.now.meeting(m_inquiry.body, other) == Meeting::Block;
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
        if (to - from > touchTolerance && other.body < 0 &&
            isBuried(shift + face.pointAt(from), shift + face.pointAt(to), normal)) {
            if (level && isNamed(other) && m_inquiry.stoodStill(other) &&
                (!m_buried || other.thing < m_buried->thing)) {
                m_buried = other;
                m_seam = shift + face.pointAt((from + to) / 2);
            }
        } else if (to >= from || opposes) {
            m_borneOut = true;
            m_nearFace = m_nearFace || isNamed(other);
        }
    }

    /// Any open surface that looks the right way bears the block out, even if the game named its buried neighbour.
    void lookAtFaces(const Placed& place) {
        m_inquiry.now.forNear(m_inquiry.body, place.bounds().grown(m_reach), [&](const Obstacle& other, Meeting how) {
            if (how == Meeting::Touch && (!isNamed(other) || m_contact.derivedCell)) {
                return;
            }
            place.forPieces(other.shape.bounds().grown(m_reach), [&](const Convex& own) {
                other.shape.forPieces(own.bounds().grown(m_reach),
                                      [&](const Convex& piece) { lookAtFace(own, other, piece); });
            });
        });
    }

    /// Also between the corners of its way, where a fast body runs along a short floor.
    [[nodiscard]] bool passesNear(const Obstacle& other) const {
        if (distanceTo(other, m_inquiry.tolerance) <= m_inquiry.tolerance) {
            return true;
        }
        const Traveller traveller = m_inquiry.traveller();
        const Way way = traveller.via.empty() ? traveller.straight() : traveller.via;
        for (std::size_t leg = 1; leg < way.size(); ++leg) {
            for (const Convex& own : traveller.pieces) {
                const Convex grown = shrunk(own.movedBy(way[leg - 1]), -m_inquiry.tolerance);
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
        // Standing on a layer does not excuse stopping short of a wall in it, if there is one to be meant.
        const bool wallAhead = other && m_hasNormal;
        Box region;
        for (const Placed& place : m_places) {
            region = region.joined(place.bounds().grown(m_reach));
        }
        bool near = false;
        m_inquiry.now.forNear(m_inquiry.body, region, [&](const Obstacle& cell, Meeting meeting) {
            near = near || (isNamed(cell) && meeting != Meeting::Touch && passesNear(cell) &&
                            (!wallAhead || cell.thing == other->thing || liesAcross(cell)));
        });
        return near;
    }

    /// Either way round, since engines differ in which of the two a normal belongs to.
    [[nodiscard]] bool liesAcross(const Obstacle& cell) const {
        return std::ranges::any_of(m_places, [&](const Placed& place) {
            const Separation apart = apartOf(place, cell.shape, m_inquiry.tolerance);
            return apart.distance < -m_inquiry.tolerance || std::abs(dot(apart.normal, m_contact.normal)) > 0.1;
        });
    }

    [[nodiscard]] double distanceTo(const Obstacle& other, double reach) const {
        double least = infinity;
        for (const Placed& place : m_places) {
            least = std::min(least, apartOf(place, other.shape, reach).distance);
        }
        return least;
    }

    [[nodiscard]] Sighting snag() const {
        return m_inquiry.sighting(
            FindingKind::Snag, *m_buried, m_seam,
            [inquiry = m_inquiry, thing = m_buried->thing, side = m_contact.side(), seam = m_seam] {
                return fmt::format("{} caught its {} side on a buried face of {} at {}; move and resolve one axis at a "
                                   "time, or skip faces that have a solid neighbour.",
                                   inquiry.object().id, keyword(side), inquiry.nameOf(thing), roundedText(seam));
            });
    }

    [[nodiscard]] Sighting gap(const std::optional<Obstacle>& other) const {
        const std::string distance = other ? fmt::format("{} px short of", roundedText(distanceTo(*other, infinity)))
                                           : std::string("far from every solid cell of");
        const Placed own = m_inquiry.end();
        return m_inquiry.sighting(
            FindingKind::Gap, other.value_or(Obstacle{m_contact.b, own}),
            other ? approach(own.hull->firstPiece().movedBy(own.at), other->shape, infinity).point
                  : own.bounds().centre(),
            [inquiry = m_inquiry, thing = m_contact.b, distance] {
                return fmt::format("{} was blocked {} {}; move it up to the surface instead of dropping the move.",
                                   inquiry.object().id, distance, inquiry.nameOf(thing));
            });
    }

    const Inquiry& m_inquiry;
    const Contact& m_contact;
    double m_reach;
    bool m_hasNormal;
    std::vector<Placed> m_places; ///< The body at its end, its `via` and its start.
    bool m_borneOut = false;      ///< An open surface near it looks along the normal.
    bool m_nearFace = false;      ///< That surface belongs to what the contact names.
    std::optional<Obstacle> m_buried;
    Vec2 m_seam;
};

} // namespace

void checkBlocks(const Inquiry& inquiry, std::vector<Sighting>& seen) {
    for (const Contact& contact : inquiry.now.frame.contactsOf(inquiry.state().object)) {
        if (contact.kind == ContactKind::Block && !contact.derived) {
            BlockCheck(inquiry, contact).run(seen);
        }
    }
}

} // namespace graze::core
