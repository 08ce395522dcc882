#include "support/scenes.h"

#include "model/text.h"
#include "motions/bounce/bounce.h"
#include "motions/walk/walk.h"

namespace graze::testing {
namespace {

Part partOf(ShapeKind kind, std::string id, Vec2 at) {
    Part part{Object::of(kind)};
    part.id = std::move(id);
    part.shape.at = at;
    return part;
}

} // namespace

Part rect(std::string id, double x, double y, double width, double height) {
    Part part = partOf(ShapeKind::Rect, std::move(id), {x, y});
    part.shape.size = {width, height};
    return part;
}

Part capsule(std::string id, double x, double y, double width, double height) {
    Part part = rect(std::move(id), x, y, width, height);
    part.shape.kind = ShapeKind::Capsule;
    return part;
}

Part circle(std::string id, double x, double y, double radius) {
    Part part = partOf(ShapeKind::Circle, std::move(id), {x, y});
    part.shape.radius = radius;
    return part;
}

Part spike(std::string id, double x, double y) {
    return partOf(ShapeKind::Spike, std::move(id), {x, y});
}

Part polygon(std::string id, Polygon points) {
    Part part = partOf(ShapeKind::Polygon, std::move(id), {});
    part.shape.points = std::move(points);
    return part;
}

Part polyline(std::string id, Polygon points) {
    Part part = polygon(std::move(id), std::move(points));
    part.shape.kind = ShapeKind::Polyline;
    return part;
}

Part player(double x, double y, Motion motion) {
    return rect("p", x, y, 12, 12).moving(std::move(motion));
}

Part walker(double x, double y, double speed, Method method) {
    return player(x, y, Walk{.method = method, .speed = speed});
}

Scene sceneOf(const std::vector<Object>& objects, std::string_view rows) {
    Scene scene;
    for (const Object& object : objects) {
        scene.objects.append(object);
    }
    if (rows.empty()) {
        return scene;
    }
    Layer& layer = scene.layers.emplace_back();
    layer.id = "map";
    Cell cell;
    for (const std::string_view row : split(rows, " ")) {
        for (const char glyph : row) {
            layer.cells.set(cell, glyph == '.' ? emptyGlyph : static_cast<Glyph>(glyph));
            ++cell.column;
        }
        cell = {0, cell.row + 1};
    }
    return scene;
}

Scene bounded(Scene scene, Vec2 size, EdgeKind edges) {
    scene.world.bounds = Rect{{}, size};
    scene.world.edges.fill(edges);
    return scene;
}

Scene crowd(int count) {
    constexpr double spacing = 24; // px
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const int rows = (count + columns - 1) / columns;
    Scene scene = bounded({}, {columns * spacing, rows * spacing});
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const Vec2 at = Vec2{i % columns + 0.5, row + 0.5} * spacing;
        const std::string id = std::to_string(i);
        scene.objects.append(
            (i % 2 == 0 ? rect(id, at.x - 4, at.y - 4, 8, 8) : circle(id, at.x, at.y, 4)).moving(Bounce{}));
    }
    return scene;
}

} // namespace graze::testing
