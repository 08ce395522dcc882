#pragma once

#include "geometry/shape.h"

#include <geos_c.h>

#include <memory>
#include <numbers>

// Shapes as GEOS sees them. They are built from the file format's description, with the system's trigonometry, and
// share no code with the core.

namespace graze::testing {

/// A geometry, with all points within `radius` of it: GEOS has no exact curves.
struct Figure {
    std::shared_ptr<GEOSGeometry> geometry;
    double radius = 0;

    explicit Figure(GEOSGeometry* owned, double grownBy = 0) : geometry(owned, GEOSGeom_destroy), radius(grownBy) {}

    [[nodiscard]] const GEOSGeometry* get() const { return geometry.get(); }

    [[nodiscard]] double area() const {
        double value = 0;
        GEOSArea(get(), &value);
        return value;
    }

    /// Between the outlines while the cores are apart, so negative for round shapes that overlap a little.
    [[nodiscard]] double distanceTo(const Figure& other) const {
        double value = 0;
        GEOSDistance(get(), other.get(), &value);
        return value - radius - other.radius;
    }
};

inline GEOSCoordSequence* sequenceOf(const core::Polygon& points) {
    GEOSCoordSequence* sequence = GEOSCoordSeq_create(points.size(), 2);
    for (unsigned i = 0; i < points.size(); ++i) {
        GEOSCoordSeq_setXY(sequence, i, points[i].x, points[i].y);
    }
    return sequence;
}

inline Figure lineFigure(const core::Polygon& points, double radius = 0) {
    return Figure(points.size() == 1 ? GEOSGeom_createPoint(sequenceOf(points))
                                     : GEOSGeom_createLineString(sequenceOf(points)),
                  radius);
}

inline Figure areaFigure(core::Polygon ring) {
    ring.push_back(ring.front());
    return Figure(GEOSGeom_createPolygon(GEOSGeom_createLinearRing(sequenceOf(ring)), nullptr, 0));
}

inline double radiusOf(const core::Shape& shape) {
    return shape.kind == core::ShapeKind::Capsule ? std::min(shape.size.x, shape.size.y) / 2 : shape.radius;
}

/// The corners of a shape's core, in their place.
inline core::Polygon cornersOf(const core::Shape& shape) {
    const auto [w, h] = shape.size;
    const double r = radiusOf(shape);
    core::Polygon points = shape.points;
    switch (shape.kind) {
    case core::ShapeKind::Rect: points = {{0, 0}, {w, 0}, {w, h}, {0, h}}; break;
    case core::ShapeKind::Capsule: points = {{r, r}, {w - r, h - r}}; break;
    case core::ShapeKind::Spike: points = {{0, -w / 2}, {h, 0}, {0, w / 2}}; break;
    case core::ShapeKind::Circle: points = {Vec2{}}; break;
    default: break;
    }
    const double cosine = std::cos(shape.angle * std::numbers::pi / 180);
    const double sine = std::sin(shape.angle * std::numbers::pi / 180);
    for (Vec2& point : points) {
        point = shape.at + Vec2{point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
    }
    return points;
}

inline Figure figureOf(const core::Shape& shape) {
    const bool open = radiusOf(shape) > 0 || shape.kind == core::ShapeKind::Polyline;
    return open ? lineFigure(cornersOf(shape), radiusOf(shape)) : areaFigure(cornersOf(shape));
}

/// All that an upright rect, circle or capsule covers along `move`, with `margin` px added all round.
inline Figure sweptFigure(core::Shape shape, Vec2 move, double margin) {
    const double radius = radiusOf(shape) > 0 ? radiusOf(shape) + margin : 0;
    if (radius == 0) {
        shape.at = shape.at - Vec2{margin, margin};
        shape.size = shape.size + Vec2{margin, margin} * 2;
    }
    core::Polygon points;
    for (const Vec2 corner : cornersOf(shape)) {
        points.insert(points.end(), {corner, corner + move});
    }
    return Figure(GEOSConvexHull(lineFigure(points).get()), radius);
}

} // namespace graze::testing
