#include "geometry/shape.h"

#include "geometry/trig.h"

namespace graze::core {
namespace {

Outline capsuleOutline(Vec2 size) {
    const double radius = std::min(size.x, size.y) / 2;
    if (size.x == size.y) {
        return {{size / 2}, radius};
    }
    return {{{radius, radius}, size - Vec2{radius, radius}}, radius};
}

Outline unturnedOutline(const Shape& shape) {
    const Vec2 size = shape.size;
    switch (shape.kind) {
    case ShapeKind::Rect: return {{{0, 0}, {size.x, 0}, size, {0, size.y}}, 0, true};
    case ShapeKind::Circle: return {{Vec2{}}, shape.radius};
    case ShapeKind::Capsule: return capsuleOutline(size);
    case ShapeKind::Spike: return {{{0, -size.x / 2}, {size.y, 0}, {0, size.x / 2}}, 0, true};
    case ShapeKind::Polygon: return {normalizedRing(shape.points), 0, true};
    case ShapeKind::Polyline: {
        Polygon points = shape.points;
        points.erase(std::unique(points.begin(), points.end()), points.end());
        return {points};
    }
    case ShapeKind::Point: break;
    }
    return {{Vec2{}}};
}

} // namespace

Shape Shape::of(ShapeKind kind) {
    Shape shape;
    shape.kind = kind;
    if (kind == ShapeKind::Spike) {
        shape.size = {25, 50};
        shape.angle = -90;
    }
    return shape;
}

Outline outlineOf(const Shape& shape) {
    Outline outline = unturnedOutline(shape);
    if (shape.angle != 0) {
        const Vec2 turn = direction(shape.angle);
        for (Vec2& point : outline.points) {
            point = turned(point, turn);
        }
    }
    return outline;
}

Box boundsOf(const Shape& shape) {
    const Outline outline = outlineOf(shape);
    return Box::around(outline.points).grown(outline.radius).movedBy(shape.at);
}

} // namespace graze::core
