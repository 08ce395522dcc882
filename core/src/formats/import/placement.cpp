#include "formats/import/placement.h"

#include "geometry/trig.h"
#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

constexpr int roundCorners = 24;
constexpr double lineThickness = 0.1; // px

Vec2 scaled(Vec2 a, Vec2 by) {
    return {a.x * by.x, a.y * by.y};
}

/// The tile drawn at `size`, resting on the bottom left of a box that is `height` high.
Affine drawnAt(const SourceTile& tile, unsigned flips, Vec2 size, double height) {
    Vec2 scale{size.x / tile.size.x, size.y / tile.size.y};
    Vec2 margin;
    if (tile.keepsAspect) {
        scale.x = scale.y = std::min(scale.x, scale.y);
        margin = (size - scaled(tile.size, scale)) / 2;
    }
    Affine map{{scale.x, 0}, {0, scale.y}, margin};
    if ((flips & TileUse::diagonal) != 0) {
        map = {{0, scale.x}, {scale.y, 0}, {margin.y, margin.x}};
        size = {size.y, size.x};
    }
    if ((flips & TileUse::horizontal) != 0) {
        map = {{-map.x.x, map.x.y}, {-map.y.x, map.y.y}, {size.x - map.origin.x, map.origin.y}};
    }
    if ((flips & TileUse::vertical) != 0) {
        map = {{map.x.x, -map.x.y}, {map.y.x, -map.y.y}, {map.origin.x, size.y - map.origin.y}};
    }
    map.origin = map.origin + Vec2{0, height - size.y} + scaled(tile.offset, scale);
    return map;
}

Polygon placedCorners(const Shape& shape, const Affine& placement) {
    Polygon corners = cornersOf(shape);
    for (Vec2& corner : corners) {
        corner = placement(shape.at + corner);
    }
    return corners;
}

bool isSimple(const Polygon& points) {
    const Polygon ring = normalizedRing(points);
    return ring.size() >= 3 && !findSelfCrossing(ring);
}

/// A thin polygon for each stretch of a line.
std::vector<Polygon> wallsAlong(const Polygon& line) {
    std::vector<Polygon> walls;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec2 side = perpendicular(unit(line[i] - line[i - 1])) * (lineThickness / 2);
        walls.push_back({line[i - 1] - side, line[i] - side, line[i] + side, line[i - 1] + side});
    }
    return walls;
}

bool isWholeCell(const Polygon& polygon) {
    return std::ranges::is_permutation(polygon, Box{{0, 0}, {1, 1}}.corners());
}

} // namespace

Polygon cornersOf(const Shape& shape) {
    Shape line = shape;
    line.kind = shape.kind == ShapeKind::Polygon ? ShapeKind::Polyline : shape.kind;
    const Outline outline = outlineOf(line);
    if (outline.radius <= 0) {
        return outline.points;
    }
    const Vec2 along = unit(outline.points.back() - outline.points.front(), rightward);
    Polygon corners;
    for (int end = 0; end < 2; ++end) {
        for (int step = 0; step <= roundCorners / 2; ++step) {
            const Vec2 out = turned(along, direction(end * 180 - 90 + step * 360.0 / roundCorners));
            corners.push_back((end == 0 ? outline.points.back() : outline.points.front()) + out * outline.radius);
        }
    }
    return normalizedRing(corners);
}

Affine cellPlacement(const SourceTile& tile, unsigned flips, const SourceLayer& layer) {
    return drawnAt(tile, flips, tile.fitsCell || layer.stretches ? layer.cellSize : tile.size, layer.cellSize.y);
}

Affine objectPlacement(const SourceTile& tile, unsigned flips, Vec2 size) {
    Affine map = drawnAt(tile, flips, size, size.y);
    map.origin = map.origin - scaled(size, tile.anchor);
    return map;
}

Shape placed(const Shape& shape, const Affine& placement) {
    const double scale = length(placement.x);
    const bool uniform = scale == length(placement.y);
    Shape result = Shape::of(shape.kind);
    result.at = placement(shape.at);
    if (shape.kind == ShapeKind::Circle && uniform) {
        result.radius = shape.radius * scale;
    } else if (isAxisAligned(direction(shape.angle)) &&
               (shape.kind == ShapeKind::Rect || (shape.kind == ShapeKind::Capsule && uniform))) {
        const Box box = Box::between(result.at, placement(shape.at + turned(shape.size, direction(shape.angle))));
        result.at = box.min;
        result.size = box.size();
    } else if (shape.kind != ShapeKind::Point) {
        result.kind = shape.kind == ShapeKind::Polyline ? shape.kind : ShapeKind::Polygon;
        for (const Vec2 corner : cornersOf(shape)) {
            result.points.push_back(placement.x * corner.x + placement.y * corner.y);
        }
    }
    return result;
}

Shape transformed(const Shape& shape, const Affine& placement) {
    const Vec2 scale{length(placement.x), length(placement.y)};
    if (std::abs(dot(placement.x, placement.y)) > 1e-9 * scale.x * scale.y && shape.kind != ShapeKind::Point) {
        Shape corners{.kind = shape.kind == ShapeKind::Polyline ? shape.kind : ShapeKind::Polygon,
                      .at = shape.at,
                      .points = cornersOf(shape)};
        return placed(corners, placement);
    }
    // The two axes of a turned shape come out unequal by a rounding error.
    const Vec2 even{scale.x, std::abs(scale.x - scale.y) <= 1e-9 * scale.x ? scale.x : scale.y};
    if (isAxisAligned(placement.x)) {
        return placed(shape, {unit(placement.x) * even.x, unit(placement.y) * even.y, placement.origin});
    }
    Shape result = placed(shape, {{even.x, 0}, {0, cross(placement.x, placement.y) < 0 ? -even.y : even.y}, {}});
    result.at = placement.origin + turned(result.at, unit(placement.x));
    result.angle = result.kind == ShapeKind::Circle || result.kind == ShapeKind::Point ? 0 : angleOf(placement.x);
    return result;
}

Shape ellipseIn(const Rect& box, double angle) {
    const Vec2 half = box.size / 2;
    if (half.x == half.y) {
        return {.kind = ShapeKind::Circle, .at = box.at + turned(half, direction(angle)), .radius = half.x};
    }
    Shape shape{.kind = ShapeKind::Polygon, .at = box.at, .angle = angle};
    for (int step = 0; step < roundCorners; ++step) {
        shape.points.push_back(half + scaled(direction(step * 360.0 / roundCorners), half));
    }
    return shape;
}

Shape mended(Shape shape, std::string_view& flaw) {
    const bool boxed = shape.kind == ShapeKind::Rect || shape.kind == ShapeKind::Capsule;
    if (boxed && (shape.size.x <= 0 || shape.size.y <= 0)) {
        flaw = "a shape with no width or no height is taken as a line.";
        shape = {.kind = ShapeKind::Polyline, .at = shape.at, .angle = shape.angle, .points = {{}, shape.size}};
    } else if (shape.kind == ShapeKind::Polygon && !isSimple(shape.points)) {
        flaw = "a polygon that crosses itself, or has no area, is taken as its closed polyline.";
        shape.kind = ShapeKind::Polyline;
        if (!shape.points.empty() && shape.points.size() < limits::points &&
            shape.points.front() != shape.points.back()) {
            shape.points.push_back(shape.points.front());
        }
    }
    if ((shape.kind == ShapeKind::Polyline && outlineOf(shape).points.size() < 2) ||
        (shape.kind == ShapeKind::Circle && shape.radius <= 0)) {
        flaw = "an object with no size is taken as a point.";
        shape = {.kind = ShapeKind::Point, .at = shape.at};
    }
    // -0 is saved as 0, and a saved scene must run as the imported one does.
    shape.at = shape.at + Vec2{};
    shape.angle += 0.0;
    for (Vec2& point : shape.points) {
        point = point + Vec2{};
    }
    return shape;
}

std::vector<Polygon> cellPolygons(const SourceTile& tile, std::span<const Shape> shapes, unsigned flips,
                                  const SourceLayer& layer, Notes& notes) {
    const Affine placement = cellPlacement(tile, flips, layer);
    const std::string place = tile.value ? fmt::format("tile {}", *tile.value) : "layer " + inQuotes(layer.name());
    std::vector<Polygon> polygons;
    const auto add = [&](Polygon polygon) {
        for (Vec2& point : polygon) {
            point = Vec2{point.x / layer.cellSize.x, point.y / layer.cellSize.y} + Vec2{};
        }
        const bool simple = isSimple(polygon);
        if (simple) {
            polygons.push_back(std::move(polygon));
        }
        return simple;
    };
    for (const Shape& shape : shapes) {
        Polygon corners = placedCorners(shape, placement);
        if (shape.kind == ShapeKind::Circle || shape.kind == ShapeKind::Capsule) {
            notes.add(place, "a tile's ellipse or capsule is approximated as a polygon.");
        }
        if (shape.kind != ShapeKind::Polyline && add(corners)) {
            continue;
        }
        notes.add(place, "a tile's polyline, or polygon that crosses itself, is approximated as walls 0.1 px thick.");
        if (shape.kind != ShapeKind::Polyline && !corners.empty()) {
            corners.push_back(corners.front());
        }
        for (Polygon& wall : wallsAlong(corners)) {
            add(std::move(wall));
        }
    }
    return polygons.size() == 1 && isWholeCell(polygons.front()) ? std::vector<Polygon>{} : polygons;
}

} // namespace graze::core
