#include "analysis/lint/cover.h"

#include "geometry/trig.h"

namespace graze::core {
namespace {

constexpr double sliver = 1e-5; // px; what is left thinner than this is rounding
constexpr int roundSteps = 64;  // corners of a circle

/// The part of a convex ring on the side of the line through `point` that `normal` points to.
Polygon clipped(const Polygon& ring, Vec2 point, Vec2 normal) {
    Polygon part;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        const double heightA = dot(a - point, normal);
        const double heightB = dot(b - point, normal);
        if (heightA >= 0) {
            part.push_back(a);
        }
        if (heightA * heightB < 0) {
            part.push_back(a + (b - a) * (heightA / (heightA - heightB)));
        }
    }
    return part;
}

Vec2 middleOf(const Polygon& ring) {
    Vec2 sum;
    for (const Vec2 point : ring) {
        sum = sum + (point - ring[0]);
    }
    return ring[0] + sum / static_cast<double>(ring.size());
}

/// Adds what is left of `ring` without `cover` to `rest`, as convex rings. False if `cover` took nothing.
bool cutOut(Polygon ring, const Polygon& cover, std::vector<Polygon>& rest) {
    for (std::size_t i = 0; i < cover.size(); ++i) {
        const Vec2 inward = perpendicular(cover[(i + 1) % cover.size()] - cover[i]);
        if (Polygon outside = clipped(ring, cover[i], -inward); !isSliver(outside)) {
            rest.push_back(std::move(outside));
        }
        ring = clipped(ring, cover[i], inward);
    }
    return ring.size() >= 3;
}

} // namespace

Polygon cornersOf(const Convex& piece) {
    Polygon corners;
    for (const Vec2 corner : piece.corners) {
        corners.push_back(corner + piece.origin);
    }
    if (corners.empty()) {
        const std::array<Vec2, 4> box = piece.core.corners();
        corners.assign(box.begin(), box.end());
    }
    return corners;
}

Polygon ringOf(const Convex& piece, double margin) {
    const Polygon corners = cornersOf(piece);
    const double radius = piece.radius + margin;
    if (radius == 0) {
        return corners;
    }
    Polygon ring;
    for (int i = 0; i < roundSteps; ++i) {
        const Vec2 out = direction(360.0 * i / roundSteps);
        const Vec2 along = direction(360.0 * (i + 0.5) / roundSteps);
        const Vec2 before = direction(360.0 * (i - 0.5) / roundSteps);
        for (const Vec2 way : {before, along}) {
            ring.push_back(std::ranges::max(corners, {}, [&](Vec2 corner) { return dot(corner, way); }) + out * radius);
        }
    }
    return normalizedRing(ring);
}

bool isSliver(const Polygon& ring) {
    double twiceArea = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        twiceArea += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return ring.size() < 3 || std::abs(twiceArea) / 2 <= sliver * length(Box::around(ring).size());
}

bool canCover(const Convex& piece, Vec2 point) {
    return separation(Convex::circle(point, 0), piece).distance <= tieTolerance &&
           (piece.radius > sliver || !isSliver(cornersOf(piece)));
}

bool isCovered(Polygon ring, const std::function<Polygon(Vec2)>& coverAt, int mostCuts) {
    std::vector<Polygon> rest{std::move(ring)};
    for (int cuts = 0; !rest.empty(); ++cuts) {
        Polygon part = std::move(rest.back());
        rest.pop_back();
        const Polygon cover = coverAt(middleOf(part));
        if (cover.empty() || cuts == mostCuts || !cutOut(std::move(part), cover, rest)) {
            return false;
        }
    }
    return true;
}

} // namespace graze::core
