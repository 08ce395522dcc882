#include "analysis/lint/inspection.h"

#include <fmt/format.h>

// Faults between two solids. Each is found from a pair of convex pieces, and then held against all that is round them,
// so that seams and filled gaps are quiet.

namespace graze::core {
namespace {

constexpr double smallestFault = 1e-5;          // px; less is rounding
constexpr double hairline = 1 - touchTolerance; // px; a crack or a lip is less
constexpr double nearMiss = 2;                  // px by which a passage is too narrow, at most
constexpr double probe = 1e-4;                  // px from a face at which to look for free space
constexpr std::size_t mostOwnPoints = 256;      // of a polygon whose pieces are held against each other

/// Where two pieces are nearest to each other.
struct Neck {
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

/// A face of a solid, and how far out it must go to end a fault.
struct Remedy {
    const SolidPiece& piece;
    Vec2 outward;
    double by = 0;
};

class Gaps {
public:
    explicit Gaps(Inspection& inspection) : m_inspection(inspection) {
        std::set<std::tuple<double, double, double>> sizes;
        for (const int index : inspection.players()) {
            const Body& body = inspection.start().body(index);
            const Vec2 size = body.hull->bounds().size();
            if (body.motion != MotionKind::Orbit &&
                (!body.source->ignores.empty() || sizes.emplace(size.x, size.y, body.shapeAt({}).radius).second)) {
                m_players.push_back(index);
                m_reach = std::max({m_reach, size.x, size.y});
            }
        }
    }

    void examine(const SolidPiece& a) {
        const Box box = a.shape.bounds();
        const bool plain = a.shape.corners.empty() && a.shape.radius == 0;
        m_inspection.forSolids(box.grown(m_reach), [&](const SolidPiece& b) {
            const Box other = b.shape.bounds();
            const double gap = gapBetween(box, other);
            const bool boxes = plain && b.shape.corners.empty() && b.shape.radius == 0;
            if (gap > m_reach || (boxes && !boxesMayFault(box, other, gap)) || !isPair(a, b)) {
                return;
            }
            const Separation apart = separation(a.shape, b.shape);
            if (apart.distance < smallestFault) {
                findLips(a, b);
            } else if (b.thing <= a.thing) {
                const Vec2 onB = contactPoint(a.shape, b.shape, apart.normal);
                const Neck neck{a, b, apart.normal, apart.distance, onB + apart.normal * (apart.distance / 2)};
                findCrack(neck);
                for (const int player : m_players) {
                    findTooNarrow(neck, player);
                }
            }
        });
    }

private:
    /// Spares the many pairs of whole cells any closer look.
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
                   const Body& body = m_inspection.start().body(player);
                   const Vec2 lack = body.hull->bounds().size() - apart;
                   return std::min(lack.x, lack.y) > 0 &&
                          (std::min(lack.x, lack.y) <= nearMiss + touchTolerance || body.shapeAt({}).radius > 0);
               });
    }

    static bool isHairline(double offset) { return std::abs(offset) >= smallestFault && std::abs(offset) < hairline; }

    [[nodiscard]] bool isPair(const SolidPiece& a, const SolidPiece& b) const {
        return a.thing != b.thing ||
               (a.thing.isObject() && m_inspection.scene().objects[a.thing.index].shape.points.size() <= mostOwnPoints);
    }

    [[nodiscard]] bool isFree(Vec2 point, bool oneWayCounts) const {
        bool free = true;
        m_inspection.forSolids(Box::at(point).grown(touchTolerance), [&](const SolidPiece& piece) {
            free = free && ((piece.oneWay && !oneWayCounts) ||
                            separation(Convex::circle(point, 0), piece.shape).distance > touchTolerance);
        });
        return free;
    }

    /// A circle fits into a true neck. In a wedge or a filled gap it does not.
    [[nodiscard]] bool isOpen(const Neck& neck, int body = -1) const {
        return !m_inspection.isBlocked(Convex::circle(neck.middle, neck.width / 2), body) &&
               isFree(neck.middle, neck.a.oneWay || neck.b.oneWay);
    }

    void findCrack(const Neck& neck) {
        const bool oneWay = neck.a.oneWay || neck.b.oneWay;
        if (neck.width >= hairline || neck.a.thing == neck.b.thing || (oneWay && std::abs(neck.normal.x) < 0.5) ||
            !faceEachOther(neck) || !isOpen(neck) ||
            !m_inspection.isNews(LintKind::Crack, neck.a.thing, neck.b.thing, neck.middle)) {
            return;
        }
        m_inspection.report(
            LintKind::Crack, {neck.b.thing, neck.a.thing}, neck.middle,
            fmt::format("There is a crack of {} px between {} and {}.", roundedText(neck.width),
                        m_inspection.nameOf(neck.b.thing), m_inspection.nameOf(neck.a.thing)),
            fixOf("Close the crack", {neck.a, -neck.normal, neck.width}, {neck.b, neck.normal, neck.width}));
    }

    /// Two corners that pass each other do not.
    static bool faceEachOther(const Neck& neck) {
        const bool boxes = neck.a.shape.corners.empty() && neck.b.shape.corners.empty() && neck.a.shape.radius == 0 &&
                           neck.b.shape.radius == 0;
        return (!boxes || isAxisAligned(neck.normal)) &&
               sharedLength(neck.a.shape, neck.b.shape, perpendicular(neck.normal)) > smallestFault;
    }

    void findTooNarrow(const Neck& neck, int player) {
        const Body& body = m_inspection.start().body(player);
        const auto stops = [&](const SolidPiece& piece) {
            return !piece.oneWay && !m_inspection.isDoor(piece.thing) &&
                   !m_inspection.level().tags().keepsApart(body.object, piece.thing);
        };
        const Convex shape = body.shapeAt(neck.middle - body.hull->bounds().centre());
        const double intoA = -separation(shape, neck.a.shape).distance;
        const double intoB = -separation(shape, neck.b.shape).distance;
        const double lack = intoA + intoB;
        if (std::min(intoA, intoB) <= touchTolerance || lack > nearMiss + touchTolerance || neck.width < hairline ||
            !stops(neck.a) || !stops(neck.b) || !isOpen(neck, player) ||
            !leadsOn(shrunk(shape, std::max(intoA, intoB)), perpendicular(neck.normal), player) ||
            !m_inspection.isNews(LintKind::TooNarrow, neck.a.thing, neck.b.thing, neck.middle)) {
            return;
        }
        const Thing own = Thing::object(body.object);
        // A walker goes in whole steps, and might never line up with a gap of exactly its size.
        const auto* walk = std::get_if<Walk>(&body.source->motion);
        const double wider = lack + (walk != nullptr ? std::min(walk->speed, 2 * nearMiss) : 0);
        m_inspection.report(LintKind::TooNarrow, {own, neck.b.thing, neck.a.thing}, neck.middle,
                            fmt::format("The passage between {} and {} is {} px too narrow for {}.",
                                        m_inspection.nameOf(neck.b.thing), m_inspection.nameOf(neck.a.thing),
                                        roundedText(lack), m_inspection.nameOf(own)),
                            fixOf("Widen the passage", {neck.a, -neck.normal, -wider}, {neck.b, neck.normal, -wider}));
    }

    /// A notch is no passage: a player that did fit could go on both ways.
    [[nodiscard]] bool leadsOn(const Convex& shape, Vec2 way, int player) const {
        const Vec2 size = shape.bounds().size();
        const Vec2 half = way * ((std::abs(way.x) * size.x + std::abs(way.y) * size.y) / 2);
        if (m_inspection.isBlocked(shape, player)) {
            return false;
        }
        // Between corners or curves the way on is not straight, so only a small circle is sent along it.
        const Convex scout = isAxisAligned(way) ? shape : Convex::circle(shape.bounds().centre(), 0.5);
        return !m_inspection.isBlocked(scout.movedBy(half), player) &&
               !m_inspection.isBlocked(scout.movedBy(-half), player);
    }

    /// The lips that corners of `high` make above `low`.
    void findLips(const SolidPiece& high, const SolidPiece& low) {
        if (high.thing == low.thing || high.shape.radius > 0) {
            return;
        }
        const Polygon corners = cornersOf(high.shape);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec2 from = corners[i];
            const Vec2 to = corners[(i + 1) % corners.size()];
            if (from != to) {
                const Vec2 outward = -perpendicular(unit(to - from));
                findLip(high, low, from, to, outward);
                findLip(high, low, to, from, outward);
            }
        }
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
            !m_inspection.isNews(LintKind::Lip, high.thing, low.thing, corner)) {
            return;
        }
        m_inspection.report(LintKind::Lip, {std::min(high.thing, low.thing), std::max(high.thing, low.thing)}, corner,
                            fmt::format("{} makes a lip of {} px on {}.", m_inspection.nameOf(high.thing),
                                        roundedText(height), m_inspection.nameOf(low.thing)),
                            fixOf("Make them level", {high, -down, -height}, {low, -down, height}, true));
    }

    /// Edits the object whose face is off the pixel grid, else the first. A rect changes its size, so that its other
    /// side stays where it is, unless `prefersMove` and that size is whole. Any other shape moves.
    [[nodiscard]] std::optional<LintFix> fixOf(const char* text, const Remedy& first, const Remedy& second,
                                               bool prefersMove = false) const {
        const auto rankOf = [&](const Remedy& remedy) {
            if (!remedy.piece.thing.isObject() || m_inspection.scene().objects[remedy.piece.thing.index].locked) {
                return 0;
            }
            const Box box = remedy.piece.shape.bounds();
            return isWhole(std::max(dot(box.min, remedy.outward), dot(box.max, remedy.outward))) ? 1 : 2;
        };
        const Remedy& chosen = rankOf(second) > rankOf(first) ? second : first;
        if (rankOf(chosen) == 0 || first.piece.thing == second.piece.thing) {
            return std::nullopt;
        }
        const Object& object = m_inspection.scene().objects[chosen.piece.thing.index];
        LintFix fix = moving(text, object, chosen.outward * chosen.by);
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

    Inspection& m_inspection;
    std::vector<int> m_players; ///< One of each size.
    double m_reach = 1;         ///< px; solids farther apart have no fault between them.
};

} // namespace

void findGaps(Inspection& inspection) {
    Gaps gaps(inspection);
    inspection.forOuterSolids([&](const SolidPiece& piece) { gaps.examine(piece); });
}

} // namespace graze::core
