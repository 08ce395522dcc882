#pragma once

#include "geometry/polygon.h"

namespace graze::core {

/// A joined area. Its outline runs clockwise on screen, and its holes the other way.
struct Region {
    Polygon outline;
    std::vector<Polygon> holes = {};

    [[nodiscard]] std::size_t pointCount() const;

    /// Calls `visit(ring)` for the outline and then each hole.
    template <class Self, class Visit>
    static void forRings(Self& region, Visit visit) {
        visit(region.outline);
        std::ranges::for_each(region.holes, visit);
    }
};

/// The same ring, with no point twice in a row and none along a straight edge.
[[nodiscard]] Polygon withCornersOnly(std::span<const Vec2> ring);

/// By the even-odd rule. A point on the ring may count either way.
[[nodiscard]] bool encloses(std::span<const Vec2> ring, Vec2 point);

} // namespace graze::core
