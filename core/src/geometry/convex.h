#pragma once

#include "geometry/box.h"

#include <cstddef>

namespace graze::core {

/// Larger polygons are cut into triangles, so that a test of two pieces needs no heap.
inline constexpr std::size_t maxConvexCorners = 8;

/// All points within `radius` of a convex core. With an upright box as the core this is a rect, a circle or a capsule.
/// It is a view: whoever made it keeps `corners` alive.
struct Convex {
    Box core; ///< The core itself if there are no `corners`, else its bounds.
    double radius = 0;
    std::span<const Vec2> corners; ///< From `origin`, clockwise on screen. Two make a segment.
    Vec2 origin;

    static constexpr Convex box(const Box& box, double radius = 0) { return {box, radius, {}, {}}; }
    static constexpr Convex circle(Vec2 centre, double radius) { return box(Box::at(centre), radius); }
    static constexpr Convex polygon(std::span<const Vec2> corners, double radius = 0) {
        return {Box::around(corners), radius, corners, {}};
    }

    [[nodiscard]] constexpr Box bounds() const { return core.grown(radius); }
    [[nodiscard]] constexpr Convex movedBy(Vec2 move) const {
        return {core.movedBy(move), radius, corners, origin + move};
    }
};

} // namespace graze::core
