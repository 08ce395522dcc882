#include "formats/outlines/region.h"

namespace graze::core {
namespace {

bool isStraight(Vec2 a, Vec2 b, Vec2 c) {
    return std::abs(cross(b - a, c - a)) <= 1e-9 * length(c - a);
}

} // namespace

std::size_t Region::pointCount() const {
    std::size_t count = 0;
    forRings(*this, [&](const Polygon& ring) { count += ring.size(); });
    return count;
}

Polygon withCornersOnly(std::span<const Vec2> ring) {
    Polygon corners;
    for (const Vec2 point : ring) {
        while (corners.size() >= 2 && isStraight(corners[corners.size() - 2], corners.back(), point)) {
            corners.pop_back();
        }
        if (corners.empty() || corners.back() != point) {
            corners.push_back(point);
        }
    }
    while (corners.size() >= 3) { // Where its end meets its start.
        if (isStraight(corners[corners.size() - 2], corners.back(), corners.front())) {
            corners.pop_back();
        } else if (isStraight(corners.back(), corners.front(), corners[1])) {
            corners.erase(corners.begin());
        } else {
            break;
        }
    }
    return corners;
}

bool encloses(std::span<const Vec2> ring, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 a = ring[i];
        const Vec2 b = ring[(i + 1) % ring.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            inside = !inside;
        }
    }
    return inside;
}

} // namespace graze::core
