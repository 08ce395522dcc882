#include "geometry/hull.h"

#include "geometry/push_out.h"

namespace graze::core {
namespace {

bool isUprightBox(std::span<const Vec2> corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (!isAxisAligned(corners[(i + 1) % corners.size()] - corners[i])) {
            return false;
        }
    }
    return true;
}

std::vector<Polygon> piecesOf(const Outline& outline) {
    if (outline.closed) {
        return convexPieces(outline.points);
    }
    if (outline.points.size() == 1) {
        return {outline.points};
    }
    std::vector<Polygon> segments;
    for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
        segments.push_back({outline.points[i], outline.edgeEnd(i)});
    }
    return segments;
}

Convex viewOf(const Polygon& corners, double radius) {
    return isUprightBox(corners) ? Convex::box(Box::around(corners), radius) : Convex::polygon(corners, radius);
}

} // namespace

Hull::Hull(const Shape& shape) {
    if (shape.kind == ShapeKind::Rect && shape.angle == 0) {
        *this = Hull(Box{{}, shape.size});
        return;
    }
    const Outline outline = outlineOf(shape);
    *this = Hull(std::span(&outline, 1));
    if (shape.kind == ShapeKind::Capsule && shape.angle == 0) {
        m_bounds = {{}, shape.size}; // Exact, where core and radius would round.
    }
}

Hull::Hull(std::span<const Outline> outlines) {
    auto pieces = std::make_shared<Pieces>();
    std::vector<BoxTree::Item> items;
    for (const Outline& outline : outlines) {
        for (Polygon& corners : piecesOf(outline)) {
            // Views outlive the growth of `corners`, because a moved vector keeps its buffer.
            const Convex piece = viewOf(pieces->corners.emplace_back(std::move(corners)), outline.radius);
            items.push_back({piece.bounds(), static_cast<std::uint32_t>(pieces->convexes.size())});
            pieces->convexes.push_back(piece);
            m_bounds = m_bounds.joined(piece.bounds());
        }
    }
    if (items.size() > 1) {
        pieces->tree = BoxTree(std::move(items));
    }
    if (!pieces->convexes.empty()) {
        m_first = pieces->convexes.front();
    }
    if (pieces->convexes.size() > 1 || !m_first.corners.empty()) {
        m_pieces = std::move(pieces);
    }
}

bool overlaps(const Convex& mover, const Placed& obstacle) {
    bool found = false;
    obstacle.forPieces(mover.bounds(), [&](const Convex& piece) { found = found || overlaps(mover, piece); });
    return found;
}

bool contains(const Placed& shape, Vec2 point) {
    bool found = false;
    shape.forPieces(Box::at(point).grown(touchTolerance), [&](const Convex& piece) {
        found = found || separation(Convex::circle(point, 0), piece).distance <= touchTolerance;
    });
    return found;
}

Approach approach(const Convex& mover, const Placed& obstacle, double reach) {
    Separation least;
    Convex nearest;
    obstacle.forPieces(mover.bounds().grown(reach), [&](const Convex& piece) {
        const Separation apart = separation(mover, piece);
        if (apart.distance < least.distance ||
            (apart.distance == least.distance && isPreferredWayOut(apart.normal, least.normal))) {
            least = apart;
            nearest = piece;
        }
    });
    if (least.distance > reach) {
        return {};
    }
    if (!least.overlaps() || obstacle.hull->isConvex()) {
        return {least, contactPoint(mover, nearest, least.normal)};
    }
    const Vec2 push = shortestPushOut(mover, obstacle);
    const Convex freed = mover.movedBy(push);
    if (overlaps(freed, obstacle)) { // Only rounding at the edge of the coordinate range gets here.
        return {least, contactPoint(mover, nearest, least.normal)};
    }
    return {{-length(push), unit(push)}, approach(freed, obstacle, length(push) + 1).point};
}

std::optional<Hit> firstOverlap(const Convex& mover, Vec2 move, const Placed& obstacle) {
    if (overlaps(mover, obstacle)) {
        return Hit{0, approach(mover, obstacle, 0).apart.normal, Feature::Face, {}, 0};
    }
    std::optional<Hit> first;
    obstacle.forPieces(mover.bounds().swept(move), [&](const Convex& piece) {
        const std::optional<Hit> hit = sweep(mover, move, piece);
        if (hit && (!first || hit->time < first->time ||
                    (hit->time == first->time && isPreferredWayOut(hit->normal, first->normal)))) {
            first = hit;
        }
    });
    return first;
}

double exitDistance(const Convex& mover, Vec2 way, const Placed& obstacle) {
    double distance = 0;
    for (double further = infinity; further > 0; distance += further) {
        const Convex there = mover.movedBy(way * distance);
        further = 0;
        obstacle.forPieces(there.bounds(), [&](const Convex& piece) {
            if (overlaps(there, piece)) {
                further = std::max({further, touchTolerance, -exitAlong(there, way, piece).distance});
            }
        });
    }
    return distance;
}

} // namespace graze::core
