#include "analysis/lint/cover.h"
#include "analysis/lint/lint_context.h"
#include "analysis/lint/open_sides.h"
#include "analysis/lint/piles.h"
#include "motions/walk/walk.h"

#include <fmt/format.h>

#include <numbers>

// Faults between two solids: `crack`, `lip` and `too-narrow`. Each is found from a pair of convex pieces, and then
// tested against the solids round them, so that seams and filled gaps are not reported.

namespace graze::core {
namespace {

constexpr double smallestFault = 1e-5;          // px; less is rounding
constexpr double hairline = 1 - touchTolerance; // px; a crack or a lip is less
constexpr double nearMiss = 2;                  // px by which a passage is too narrow, at most
constexpr double probe = 1e-4;                  // px from a face at which to look for free space
constexpr int manyNeighbours = 32;              // past which it pays to find out first where a piece could make a lip
constexpr std::size_t mostOwnPoints = 256;      // of a polygon whose pieces are tested against each other

/// Where two pieces are nearest to each other.
struct Clearance {
    SolidPiece a;
    SolidPiece b;
    Vec2 normal; ///< From `b` to `a`.
    double width = 0;
    Vec2 middle;
};

bool isWhole(double value) {
    return std::abs(value - std::round(value)) < touchTolerance;
}

/// The larger of the gaps on the two axes: never more than the distance.
double gapBetween(const Box& a, const Box& b) {
    return std::max({a.min.x - b.max.x, b.min.x - a.max.x, a.min.y - b.max.y, b.min.y - a.max.y});
}

/// px over which two pieces lie side by side along `way`.
double sharedLength(const Convex& a, const Convex& b, Vec2 way) {
    const auto farthest = [](const Convex& piece, Vec2 out) {
        return dot(std::ranges::max(cornersOf(piece), {}, [&](Vec2 corner) { return dot(corner, out); }), out) +
               piece.radius;
    };
    return std::min(farthest(a, way), farthest(b, way)) + std::min(farthest(a, -way), farthest(b, -way));
}

/// A player's shape less `by` all round.
Convex shrunk(Convex shape, double by) {
    const double ofRadius = std::min(by, shape.radius);
    const Vec2 half = shape.core.size() / 2;
    const Vec2 ofCore{std::min(by - ofRadius, half.x), std::min(by - ofRadius, half.y)};
    return Convex::box({shape.core.min + ofCore, shape.core.max - ofCore}, shape.radius - ofRadius);
}

/// Calls `visit(corner, end, outward)` for both ends of each face of a piece with sharp corners.
template <class Visit>
void forFaceEnds(const Convex& piece, Visit visit) {
    const Polygon corners = piece.radius > 0 ? Polygon() : cornersOf(piece);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[(i + 1) % corners.size()];
        if (from != to) {
            const Vec2 outward = -perpendicular(unit(to - from));
            visit(from, to, outward);
            visit(to, from, outward);
        }
    }
}

/// A face of a solid, and how far out it must go to end a fault.
struct FaceShift {
    const SolidPiece& piece;
    Vec2 outward;
    double by = 0;
};

class GapFinder {
public:
    explicit GapFinder(LintContext& context) : m_context(context) {
        std::set<std::tuple<double, double, double>> sizes;
        for (const int index : context.players()) {
            const Body& body = context.start().body(index);
            const Vec2 size = body.box.size();
            if (!isOnRails(body.motion) &&
                (!body.source->ignores.empty() || sizes.emplace(size.x, size.y, body.shapeAt({}).radius).second)) {
                m_players.push_back(index);
                m_reach = std::max({m_reach, size.x, size.y});
            }
        }
    }

    void examine(const SolidPiece& a) {
        const Box box = a.shape.bounds();
        const bool plain = a.shape.corners.empty() && a.shape.radius == 0;
        int lipsTried = 0;
        std::vector<Box> lipZones;
        forNeighbours(a, [&](const SolidPiece& b) {
            const Box other = b.shape.bounds();
            const double gap = gapBetween(box, other);
            const bool boxes = plain && b.shape.corners.empty() && b.shape.radius == 0;
            const bool mayMakeLip = lipsTried < manyNeighbours ||
                                    std::ranges::any_of(lipZones, [&](const Box& zone) { return zone.meets(other); });
            if (boxes && gap < 0 && !mayMakeLip) {
                return;
            }
            if (gap > m_reach || (boxes && !boxesMayFault(box, other, gap)) || !isPair(a, b)) {
                return;
            }
            const Separation apart = separation(a.shape, b.shape);
            if (apart.distance < smallestFault) {
                mayMakeLip ? findLips(a, b) : void();
                if (++lipsTried == manyNeighbours) {
                    lipZones = lipZonesOf(a);
                }
            } else if (b.thing <= a.thing) {
                const Vec2 onB = contactPoint(a.shape, b.shape, apart.normal);
                const Clearance clearance{a, b, apart.normal, apart.distance,
                                          onB + apart.normal * (apart.distance / 2)};
                findCrack(clearance);
                for (const int player : m_players) {
                    findTooNarrow(clearance, player);
                }
            }
        });
    }

private:
    /// Visits the solids that may have a fault with `a`, some more than once. In a pile those are few of the near ones.
    void forNeighbours(const SolidPiece& a, const auto& visit) const {
        const Box box = a.shape.bounds();
        int depth = 0;
        const bool isPiled =
            a.thing.isObject() && a.shape.radius == 0 &&
            m_context.anySolid(Box::at(box.centre()),
                               [&](const SolidPiece& b) { return b.thing != a.thing && ++depth >= pileDepth; }) &&
            !isSliver(cornersOf(a.shape));
        if (!isPiled) {
            m_context.forSolids(box.grown(m_reach), visit);
            return;
        }
        for (const std::vector<Box>& zones :
             {lipZonesOf(a), openSidesOf(m_context, a.shape, std::numbers::sqrt2 * m_reach)}) {
            std::ranges::for_each(zones, [&](const Box& zone) { m_context.forSolids(zone, visit); });
        }
    }

    /// A cheap test that rejects most pairs of whole cells.
    [[nodiscard]] bool boxesMayFault(const Box& a, const Box& b, double gap) const {
        if (gap < smallestFault) {
            const auto offsets = {a.min - b.min, a.max - b.max};
            return std::ranges::any_of(offsets, [](Vec2 by) { return isHairline(by.x) || isHairline(by.y); }) ||
                   std::min(a.size().x, a.size().y) < 1 || isHairline(a.min.x - b.max.x) ||
                   isHairline(b.min.x - a.max.x) || isHairline(a.min.y - b.max.y) || isHairline(b.min.y - a.max.y);
        }
        const Vec2 apart{std::max(a.min.x - b.max.x, b.min.x - a.max.x),
                         std::max(a.min.y - b.max.y, b.min.y - a.max.y)};
        return gap < hairline || std::ranges::any_of(m_players, [&](int player) {
                   const Body& body = m_context.start().body(player);
                   const Vec2 lack = body.box.size() - apart;
                   return std::min(lack.x, lack.y) > 0 &&
                          (std::min(lack.x, lack.y) <= nearMiss + touchTolerance || body.shapeAt({}).radius > 0);
               });
    }

    static bool isHairline(double offset) { return std::abs(offset) >= smallestFault && std::abs(offset) < hairline; }

    [[nodiscard]] bool isPair(const SolidPiece& a, const SolidPiece& b) const {
        return a.thing != b.thing ||
               (a.thing.isObject() && m_context.scene().objects[a.thing.index].shape.points.size() <= mostOwnPoints);
    }

    [[nodiscard]] bool isFree(Vec2 point, bool oneWayCounts) const {
        return !m_context.anySolid(Box::at(point).grown(touchTolerance), [&](const SolidPiece& piece) {
            return (!piece.oneWay || oneWayCounts) &&
                   separation(Convex::circle(point, 0), piece.shape).distance <= touchTolerance;
        });
    }

    /// Whether a circle as wide as the clearance fits there, as it does not in a wedge or a filled gap.
    [[nodiscard]] bool isOpen(const Clearance& clearance, int body = -1) const {
        return isFree(clearance.middle, clearance.a.oneWay || clearance.b.oneWay) && // The cheaper test, in a pile.
               !m_context.isBlocked(Convex::circle(clearance.middle, clearance.width / 2), body);
    }

    void findCrack(const Clearance& clearance) {
        const bool oneWay = clearance.a.oneWay || clearance.b.oneWay;
        if (clearance.width >= hairline || clearance.a.thing == clearance.b.thing ||
            (oneWay && std::abs(clearance.normal.x) < 0.5) || !faceEachOther(clearance) || !isOpen(clearance) ||
            !m_context.markIfNew(LintKind::Crack, clearance.a.thing, clearance.b.thing, clearance.middle)) {
            return;
        }
        m_context.report(LintKind::Crack, {clearance.b.thing, clearance.a.thing}, clearance.middle,
                         fmt::format("There is a crack of {} px between {} and {}.", roundedText(clearance.width),
                                     m_context.nameOf(clearance.b.thing), m_context.nameOf(clearance.a.thing)),
                         fixOf("Close the crack", {clearance.a, -clearance.normal, clearance.width},
                               {clearance.b, clearance.normal, clearance.width}));
    }

    /// Whether they lie side by side over some length, and are not just two corners that are diagonally near.
    static bool faceEachOther(const Clearance& clearance) {
        const bool boxes = clearance.a.shape.corners.empty() && clearance.b.shape.corners.empty() &&
                           clearance.a.shape.radius == 0 && clearance.b.shape.radius == 0;
        return (!boxes || isAxisAligned(clearance.normal)) &&
               sharedLength(clearance.a.shape, clearance.b.shape, perpendicular(clearance.normal)) > smallestFault;
    }

    void findTooNarrow(const Clearance& clearance, int player) {
        const Body& body = m_context.start().body(player);
        const auto stops = [&](const SolidPiece& piece) {
            return !piece.oneWay && !m_context.isDoor(piece.thing) &&
                   !m_context.level().tags().keepsApart(body.object, piece.thing);
        };
        const Convex shape = body.shapeAt(clearance.middle - body.box.centre());
        const double intoA = -separation(shape, clearance.a.shape).distance;
        const double intoB = -separation(shape, clearance.b.shape).distance;
        const double lack = intoA + intoB;
        if (std::min(intoA, intoB) <= touchTolerance || lack > nearMiss + touchTolerance ||
            clearance.width < hairline || !stops(clearance.a) || !stops(clearance.b) || !isOpen(clearance, player) ||
            !leadsOn(shrunk(shape, std::max(intoA, intoB)), perpendicular(clearance.normal), player) ||
            !m_context.markIfNew(LintKind::TooNarrow, clearance.a.thing, clearance.b.thing, clearance.middle)) {
            return;
        }
        const Thing own = Thing::object(body.object);
        // A walker goes in whole steps, and might never line up with a gap of exactly its size.
        const auto* walk = body.source->motion.ifIs<Walk>();
        const double wider = lack + (walk != nullptr ? std::min(walk->speed, 2 * nearMiss) : 0);
        m_context.report(LintKind::TooNarrow, {own, clearance.b.thing, clearance.a.thing}, clearance.middle,
                         fmt::format("The passage between {} and {} is {} px too narrow for {}.",
                                     m_context.nameOf(clearance.b.thing), m_context.nameOf(clearance.a.thing),
                                     roundedText(lack), m_context.nameOf(own)),
                         fixOf("Widen the passage", {clearance.a, -clearance.normal, -wider},
                               {clearance.b, clearance.normal, -wider}));
    }

    /// Whether a player that did fit could go on in both directions, which tells a passage from a notch.
    [[nodiscard]] bool leadsOn(const Convex& shape, Vec2 way, int player) const {
        const Vec2 size = shape.bounds().size();
        const Vec2 half = way * ((std::abs(way.x) * size.x + std::abs(way.y) * size.y) / 2);
        if (m_context.isBlocked(shape, player)) {
            return false;
        }
        // Between corners or curves the way on is not straight, so only a small circle is sent along it.
        const Convex tested = isAxisAligned(way) ? shape : Convex::circle(shape.bounds().centre(), 0.5);
        return !m_context.isBlocked(tested.movedBy(half), player) &&
               !m_context.isBlocked(tested.movedBy(-half), player);
    }

    /// The lips that corners of `high` make above `low`.
    void findLips(const SolidPiece& high, const SolidPiece& low) {
        if (high.thing != low.thing) {
            forFaceEnds(high.shape,
                        [&](Vec2 corner, Vec2 end, Vec2 outward) { findLip(high, low, corner, end, outward); });
        }
    }

    /// Round the stretches of its faces that show from a corner on. Only what meets one of them can be under a lip.
    [[nodiscard]] std::vector<Box> lipZonesOf(const SolidPiece& high) const {
        std::vector<Box> zones;
        forFaceEnds(high.shape, [&](Vec2 corner, Vec2 end, Vec2 outward) {
            const Vec2 down = unit(end - corner);
            if (!isFree(corner - down * probe + outward * probe, false) ||
                !isFree(corner - down * probe - outward * probe, false)) {
                return;
            }
            double shown = smallestFault;
            while (shown < 1 && isFree(corner + outward * probe + down * shown, false)) {
                shown *= 2;
            }
            zones.push_back(Box::between(corner, corner + down * (2 * shown)).grown(2 * probe));
        });
        return zones;
    }

    /// A lip is a face that shows for less than a pixel, from an outer corner to where it goes into the other solid.
    void findLip(const SolidPiece& high, const SolidPiece& low, Vec2 corner, Vec2 end, Vec2 outward) {
        const Vec2 down = unit(end - corner);
        const double reach = std::min(1.0, length(end - corner) + smallestFault);
        const Vec2 beside = corner + outward * probe;
        const bool oneWay = high.oneWay || low.oneWay;
        const std::optional<Stretch> inside = stretchWithin(corner, corner + down * reach, low.shape, tieTolerance);
        const double height = inside ? inside->from * reach + tieTolerance : 0;
        // The side of a one-way solid stops nothing, but a step down from it or up to a true solid is felt.
        if (height < smallestFault || height >= hairline || (oneWay && down.y < 0.5)) {
            return;
        }
        const Separation tread = separation(Convex::circle(beside + down * (height / 2), 0), low.shape);
        const Vec2 above = corner - down * probe;
        if (dot(tread.normal, down) > -0.5 || !isFree(beside + down * (height / 2), oneWay) ||
            isFree(beside + down * (height + 2 * probe), oneWay) || !isFree(above + outward * probe, oneWay) ||
            !isFree(above - outward * probe, oneWay) ||
            !m_context.markIfNew(LintKind::Lip, high.thing, low.thing, corner)) {
            return;
        }
        m_context.report(LintKind::Lip, {std::min(high.thing, low.thing), std::max(high.thing, low.thing)}, corner,
                         fmt::format("{} makes a lip of {} px on {}.", m_context.nameOf(high.thing),
                                     roundedText(height), m_context.nameOf(low.thing)),
                         fixOf("Make them level", {high, -down, -height}, {low, -down, height}, true));
    }

    /// Edits the object whose face is off the pixel grid, else the first. A rect changes its size, so that its other
    /// side stays where it is, unless `prefersMove` and that size is whole. Any other shape moves.
    [[nodiscard]] std::optional<LintFix> fixOf(const char* text, const FaceShift& first, const FaceShift& second,
                                               bool prefersMove = false) const {
        const auto rankOf = [&](const FaceShift& shift) {
            if (!shift.piece.thing.isObject() || m_context.scene().objects[shift.piece.thing.index].locked) {
                return 0;
            }
            const Box box = shift.piece.shape.bounds();
            return isWhole(std::max(dot(box.min, shift.outward), dot(box.max, shift.outward))) ? 1 : 2;
        };
        const FaceShift& chosen = rankOf(second) > rankOf(first) ? second : first;
        if (rankOf(chosen) == 0 || first.piece.thing == second.piece.thing) {
            return std::nullopt;
        }
        const Object& object = m_context.scene().objects[chosen.piece.thing.index];
        LintFix fix = fixByMoving(text, object, chosen.outward * chosen.by);
        const Shape& old = object.shape;
        const Vec2 axis{std::abs(chosen.outward.x), std::abs(chosen.outward.y)};
        Shape& shape = fix.after->shape;
        if (old.kind == ShapeKind::Rect && old.angle == 0 && isAxisAligned(axis) &&
            !(prefersMove && isWhole(dot(old.size, axis))) && dot(old.size, axis) + chosen.by > smallestFault) {
            shape.at = chosen.outward == axis ? old.at : shape.at;
            shape.size = old.size + axis * chosen.by;
        }
        for (double* value : {&shape.at.x, &shape.at.y, &shape.size.x, &shape.size.y}) {
            const double round = std::round(*value * 1e4) / 1e4;
            *value = std::abs(round - *value) < 10 * tieTolerance ? round : *value;
        }
        return fix;
    }

    LintContext& m_context;
    std::vector<int> m_players; ///< One of each size.
    double m_reach = 1;         ///< px; solids farther apart have no fault between them.
};

} // namespace

void findGaps(LintContext& context) {
    GapFinder gaps(context);
    context.forOuterSolids([&](const SolidPiece& piece) { gaps.examine(piece); });
}

} // namespace graze::core
