#include "formats/godot/shapes.h"

#include "formats/import/placement.h"
#include "model/text.h"

namespace graze::core::godot {
namespace {

Shape centred(ShapeKind kind, Vec2 size) {
    return {.kind = kind, .at = size / -2, .size = size};
}

Shape lineOf(std::vector<Vec2> points) {
    return {.kind = ShapeKind::Polyline, .points = std::move(points)};
}

std::vector<Vec2> pointsOf(const std::optional<Value>& value) {
    return value ? value->points() : std::vector<Vec2>();
}

/// Segments that follow on from each other make one line.
std::vector<Shape> linesOf(std::span<const Vec2> ends) {
    std::vector<Shape> lines;
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
        if (lines.empty() || lines.back().points.back() != ends[i]) {
            lines.push_back(lineOf({ends[i]}));
        }
        lines.back().points.push_back(ends[i + 1]);
    }
    return lines;
}

Shape capsuleOf(const Section& resource) {
    const double width = 2 * numberOf(resource, "radius", 10);
    const double height =
        resource.file->isOld() ? numberOf(resource, "height", 20) + width : numberOf(resource, "height", 30);
    return centred(ShapeKind::Capsule, {width, std::max(height, width)});
}

std::vector<Shape> localShapesOf(const Section& resource, const std::string& type) {
    if (type == "RectangleShape2D") {
        return {centred(ShapeKind::Rect, vectorOf(resource, "size", vectorOf(resource, "extents", {10, 10}) * 2))};
    }
    if (type == "CircleShape2D") {
        return {{.kind = ShapeKind::Circle, .radius = numberOf(resource, "radius", 10)}};
    }
    if (type == "CapsuleShape2D") {
        return {capsuleOf(resource)};
    }
    if (type == "SegmentShape2D") {
        return {lineOf({vectorOf(resource, "a"), vectorOf(resource, "b", {0, 10})})};
    }
    if (type == "SeparationRayShape2D" || type == "RayShape2D") {
        return {lineOf({{}, {0, numberOf(resource, "length", 20)}})};
    }
    if (type == "ConcavePolygonShape2D") {
        return linesOf(pointsOf(resource.find("segments")));
    }
    if (type != "ConvexPolygonShape2D") {
        resource.fail(inQuotes(type) + " is no shape that Graze knows. Give the node another.");
    }
    std::vector<Vec2> points = pointsOf(resource.find("points"));
    return points.size() < 3 ? std::vector<Shape>()
                             : std::vector{Shape{.kind = ShapeKind::Polygon, .points = std::move(points)}};
}

} // namespace

Shapes shapesOf(const Section* resource, const Affine& placement) {
    if (resource == nullptr || cross(placement.x, placement.y) == 0) {
        return {};
    }
    const std::string type = typeOf(*resource);
    if (type == "WorldBoundaryShape2D" || type == "LineShape2D") {
        const Vec2 normal = unit(vectorOf(*resource, "normal", upward));
        const Vec2 across = perpendicular(unit(placement.along(perpendicular(normal))));
        return {{},
                HalfPlane{placement(normal * numberOf(*resource, "distance", numberOf(*resource, "d", 0))),
                          dot(across, placement.along(normal)) < 0 ? -across : across}};
    }
    Shapes all{.shapes = localShapesOf(*resource, type), .isRay = type.ends_with("RayShape2D")};
    for (Shape& shape : all.shapes) {
        shape = transformed(shape, placement);
    }
    return all;
}

Shapes shapesOf(const SceneNode& node, Project& project) {
    if (flagOf(node, "disabled")) {
        return {};
    }
    if (node.type == "CollisionShape2D") {
        return shapesOf(project.resource(node.find("shape")), node.world);
    }
    std::vector<Vec2> points = pointsOf(node.find("polygon"));
    const bool isHollow = numberOf(node, "build_mode", 0) == 1;
    if (points.size() < (isHollow ? 2 : 3) || cross(node.world.x, node.world.y) == 0) {
        return {};
    }
    if (isHollow && points.size() > 2) {
        points.push_back(points.front());
    }
    return {{transformed({.kind = isHollow ? ShapeKind::Polyline : ShapeKind::Polygon, .points = std::move(points)},
                         node.world)}};
}

Shape rectOf(const HalfPlane& plane, const Box& rest) {
    constexpr double margin = 10'000; // px
    const Box all = rest.joined(Box::at(plane.point));
    const double reach = std::ceil(length(all.size())) + margin;
    return transformed({.at = {-reach, 0}, .size = {2 * reach, reach}},
                       {perpendicular(plane.normal), -plane.normal, plane.point});
}

} // namespace graze::core::godot
