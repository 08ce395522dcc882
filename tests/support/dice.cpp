#include "support/dice.h"

#include "geometry/trig.h"

#include <numeric>

namespace graze::testing {

Shape Dice::moverShape(double largest) {
    Shape shape = Shape::of(pick({ShapeKind::Rect, ShapeKind::Circle, ShapeKind::Capsule}));
    if (shape.kind == ShapeKind::Circle) {
        shape.radius = pixels(2, largest) / 2;
    } else {
        shape.size = pair(2, largest);
    }
    return shape;
}

Shape Dice::anyShape(double largest) {
    Shape shape =
        oneIn(2) ? moverShape(largest) : Shape::of(pick({ShapeKind::Spike, ShapeKind::Polygon, ShapeKind::Polyline}));
    if (shape.kind == ShapeKind::Spike) {
        shape.size = pair(2, largest);
    } else if (shape.kind == ShapeKind::Polygon || shape.kind == ShapeKind::Polyline) {
        shape.points = star(3 + below(9), largest * 0.75);
    }
    if (oneIn(2)) {
        shape.angle = angle();
    }
    return shape;
}

Polygon Dice::star(int corners, double radius) {
    while (true) {
        Polygon points;
        for (int i = 0; i < corners; ++i) {
            const Vec2 point = direction(360.0 * i / corners) * m_random.between(radius / 4, radius);
            points.push_back(m_whole ? Vec2{std::round(point.x / 2), std::round(point.y / 2)} * 2 : point);
        }
        if (const Polygon ring = normalizedRing(points); ring.size() >= 3 && !findSelfCrossing(ring)) {
            return points;
        }
    }
}

} // namespace graze::testing
