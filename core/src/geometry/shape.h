#pragma once

#include "geometry/polygon.h"

#include <cstdint>

namespace graze::core {

enum class ShapeKind : std::uint8_t { Rect, Circle, Capsule, Spike, Polygon, Polyline, Point };

/// A shape as the user gave it. Only the fields of its kind count.
struct Shape {
    ShapeKind kind = ShapeKind::Rect;
    Vec2 at;                  ///< A rect's or capsule's top left, a circle's centre, the middle of a spike's base.
    Vec2 size;                ///< A rect's or capsule's width and height; a spike's base and height.
    double radius = 0;        ///< A circle's.
    double angle = 0;         ///< Degrees about `at`. A spike's tip points this way.
    std::vector<Vec2> points; ///< A polygon's or polyline's, from `at`.

    /// With the defaults of the scene format.
    static Shape of(ShapeKind kind);

    friend bool operator==(const Shape&, const Shape&) = default;
};

/// A shape's boundary, from its `at` and with its angle applied: all points `radius` away from `points`.
struct Outline {
    Polygon points; ///< Clockwise on screen if `closed`. A circle has one, a capsule two.
    double radius = 0;
    bool closed = false;

    [[nodiscard]] std::size_t edgeCount() const { return closed ? points.size() : points.size() - 1; }
    [[nodiscard]] Vec2 edgeEnd(std::size_t edge) const { return points[(edge + 1) % points.size()]; }
};

[[nodiscard]] Outline outlineOf(const Shape& shape);

[[nodiscard]] Box boundsOf(const Shape& shape);

} // namespace graze::core
