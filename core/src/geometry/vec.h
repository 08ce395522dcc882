#pragma once

#include <graze/geometry.h>

#include <cmath>
#include <limits>

namespace graze::core {

/// Shapes no deeper in each other than this only touch. Far above rounding error at the coordinate limit (2e-9 px),
/// far below anything that a player could see.
inline constexpr double touchTolerance = 1e-6; // px

/// Lengths closer than this are a tie, to be broken by rule and not by rounding.
inline constexpr double tieTolerance = 1e-8; // px

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline constexpr Vec2 upward{0, -1};
inline constexpr Vec2 downward{0, 1};
inline constexpr Vec2 leftward{-1, 0};
inline constexpr Vec2 rightward{1, 0};

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/// Positive when `b` lies clockwise of `a` on screen.
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// `a` turned a quarter clockwise on screen.
constexpr Vec2 perpendicular(Vec2 a) {
    return {-a.y, a.x};
}

/// Square roots are correctly rounded everywhere, which `std::hypot` is not.
inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}

/// The unit vector along `a`, or `fallback` if `a` has no length.
inline Vec2 unit(Vec2 a, Vec2 fallback = upward) {
    const double size = length(a);
    return size > 0 ? a / size : fallback;
}

constexpr bool isAxisAligned(Vec2 a) {
    return a.x == 0 || a.y == 0;
}

/// `a` less its part along the unit vector `normal`.
constexpr Vec2 withoutPart(Vec2 a, Vec2 normal) {
    return a - normal * dot(a, normal);
}

constexpr Vec2 reflected(Vec2 a, Vec2 normal) {
    return a - normal * (2 * dot(a, normal));
}

/// Whether two unit vectors point the same way, to rounding.
inline bool sameDirection(Vec2 a, Vec2 b) {
    return dot(a, b) > 0 && std::abs(cross(a, b)) < 1e-9;
}

/// Which of two equally short ways out wins: the more vertical, then up, then left.
inline bool isPreferredWayOut(Vec2 a, Vec2 b) {
    if (std::abs(std::abs(a.y) - std::abs(b.y)) > 1e-9) {
        return std::abs(a.y) > std::abs(b.y);
    }
    return std::abs(a.y - b.y) > 1e-9 ? a.y < b.y : a.x < b.x;
}

} // namespace graze::core
