#pragma once

#include "geometry/vec.h"

#include <algorithm>
#include <array>
#include <span>

namespace graze::core {

/// An upright box. The default one is empty, and joins with others as nothing.
struct Box {
    Vec2 min{infinity, infinity};
    Vec2 max{-infinity, -infinity};

    static constexpr Box at(Vec2 point) { return {point, point}; }
    static constexpr Box between(Vec2 a, Vec2 b) { return at(a).joined(at(b)); }
    static constexpr Box around(std::span<const Vec2> points) {
        Box box;
        for (const Vec2 point : points) {
            box = box.joined(at(point));
        }
        return box;
    }

    [[nodiscard]] constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
    [[nodiscard]] constexpr Vec2 size() const { return max - min; }
    [[nodiscard]] constexpr Vec2 centre() const { return (min + max) / 2; }
    [[nodiscard]] constexpr Box movedBy(Vec2 move) const { return {min + move, max + move}; }
    [[nodiscard]] constexpr Box grown(double by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }
    [[nodiscard]] constexpr Box swept(Vec2 move) const { return joined(movedBy(move)); }

    [[nodiscard]] constexpr Box joined(const Box& other) const {
        return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y)},
                {std::max(max.x, other.max.x), std::max(max.y, other.max.y)}};
    }
    [[nodiscard]] constexpr Box clippedTo(const Box& other) const {
        return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y)},
                {std::min(max.x, other.max.x), std::min(max.y, other.max.y)}};
    }

    /// Touching counts.
    [[nodiscard]] constexpr bool meets(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
    [[nodiscard]] constexpr bool contains(const Box& other) const {
        return min.x <= other.min.x && other.max.x <= max.x && min.y <= other.min.y && other.max.y <= max.y;
    }

    /// Clockwise on screen, from the top left.
    [[nodiscard]] constexpr std::array<Vec2, 4> corners() const {
        return {min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}};
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// As `Box::meets`, with one branch for the processor to guess in place of four.
[[gnu::always_inline]] constexpr bool meet(const Box& a, const Box& b) {
    return std::max(std::max(a.min.x - b.max.x, b.min.x - a.max.x), std::max(a.min.y - b.max.y, b.min.y - a.max.y)) <=
           0;
}

/// On each axis, half the sum of the sizes less the distance of the centres, and never below 0.
constexpr Vec2 penetrationOffsets(const Box& a, const Box& b) {
    return {std::max(0.0, std::min(a.max.x - b.min.x, b.max.x - a.min.x)),
            std::max(0.0, std::min(a.max.y - b.min.y, b.max.y - a.min.y))};
}

} // namespace graze::core
