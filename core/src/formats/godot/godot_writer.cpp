#include "formats/godot/godot_writer.h"

#include "formats/formats.h"
#include "formats/graze/scene_parts.h"
#include "formats/import/placement.h"
#include "formats/import/role.h"
#include "formats/shapes/terrain.h"
#include "geometry/trig.h"
#include "model/input.h"

#include <fmt/format.h>

#include <numbers>
#include <set>

namespace graze::core {
namespace godot {
namespace {

std::string inGodotQuotes(std::string_view text) {
    std::string written = "\"";
    for (const char letter : text) {
        written += letter == '"' || letter == '\\' ? "\\" : "";
        written += letter == 0 ? ' ' : letter;
    }
    return written + '"';
}

std::string vectorText(Vec2 vector) {
    return fmt::format("Vector2({}, {})", numberText(vector.x + 0.0), numberText(vector.y + 0.0));
}

class SceneWriter {
public:
    explicit SceneWriter(bool isOld) : m_isOld(isOld) {}

    std::string write(const Scene& scene, std::span<const TerrainPart> terrain) {
        m_nodes = fmt::format("[node name={} type=\"Node2D\"]\n",
                              inGodotQuotes(nodeNameOf(scene.name.empty() ? "Collision" : scene.name)));
        std::ranges::for_each(terrain, [this](const TerrainPart& own) { addTerrain(own); });
        scene.objects.forEach([this](int, const Object& object) { addObject(object); });
        for (const Side side : allSides) {
            if (scene.world.bounds && !scene.world.hasEdge(side, EdgeKind::Open)) {
                addEdge(scene.world.bounds->box(), side, scene.world.hasEdge(side, EdgeKind::Solid));
            }
        }
        return fmt::format("[gd_scene load_steps={} format={}]\n\n{}{}", m_resourceCount + 1, m_isOld ? 2 : 3,
                           m_resources, m_nodes);
    }

private:
    /// Without the letters that Godot forbids in a node's name.
    static std::string nodeNameOf(std::string name) {
        std::ranges::replace_if(
            name,
            [](char letter) {
                return static_cast<unsigned char>(letter) < ' ' ||
                       std::string_view(".:@/\"%\\").find(letter) != std::string_view::npos;
            },
            '_');
        return name;
    }

    /// Godot 3 writes a name that is used twice over the first.
    std::string freeName(const std::string& wanted) {
        const std::string plain = nodeNameOf(wanted);
        std::string name = plain;
        for (int& uses = m_uses[plain]; !m_names.insert(name).second;) {
            name = fmt::format("{}_{}", plain, ++uses + 1);
        }
        return name;
    }

    [[nodiscard]] std::string pointsText(std::span<const Vec2> points) const {
        std::string text;
        for (const Vec2 point : points) {
            text +=
                fmt::format("{}{}, {}", text.empty() ? "" : ", ", numberText(point.x + 0.0), numberText(point.y + 0.0));
        }
        return fmt::format("{}Vector2Array({})", m_isOld ? "Pool" : "Packed", text);
    }

    [[nodiscard]] std::string_view typeFor(const Object& object) const {
        if (object.shape.kind == ShapeKind::Point || isPlayer(kindOf(object.motion))) {
            return m_isOld ? "Position2D" : "Marker2D";
        }
        if (object.marker || !object.surface.solid) {
            return "Area2D";
        }
        return object.isBody() ? (m_isOld ? "KinematicBody2D" : "AnimatableBody2D") : "StaticBody2D";
    }

    /// All that Godot has no word for is in its metadata, as the JSON of a scene's object.
    void addBody(Object object, Vec2 at) {
        m_body = freeName(object.id);
        m_shapeCount = 0;
        m_isOneWay = object.surface.solid && object.surface.oneWay && !object.marker;
        std::vector<std::string> groups;
        std::ranges::transform(rolesOf(object), std::back_inserter(groups),
                               [](Role role) { return inGodotQuotes(classOf(role)); });
        m_nodes += fmt::format("\n[node name={} type=\"{}\" parent=\".\" groups=[{}]]\nposition = {}\n",
                               inGodotQuotes(m_body), typeFor(object), fmt::join(groups, ", "), vectorText(at));
        if (object.surface.conveyor && typeFor(object) == "StaticBody2D") {
            m_nodes +=
                fmt::format("constant_linear_velocity = {}\n", vectorText(*object.surface.conveyor * ticksPerSecond));
        }
        object.shape = {.size =
                            isPlayer(kindOf(object.motion)) ? boundsOf(collidingShapeOf(object)).size() : Vec2{1, 1}};
        object.imported = false;
        std::string fields;
        {
            JsonScope json(fields, "{}");
            addObjectMembers(json, std::move(object));
        }
        m_nodes += m_isOld ? fmt::format("__meta__ = {{\n\"graze\": {}\n}}\n", inGodotQuotes(fields))
                           : fmt::format("metadata/graze = {}\n", inGodotQuotes(fields));
    }

    void addShapeNode(std::string_view type, const std::string& properties) {
        ++m_shapeCount;
        m_nodes += fmt::format("\n[node name=\"{}{}\" type=\"{}\" parent={}]\n{}{}", type,
                               m_shapeCount > 1 ? std::to_string(m_shapeCount) : "", type, inGodotQuotes(m_body),
                               properties, m_isOneWay ? "one_way_collision = true\n" : "");
    }

    void addPolygon(std::span<const Vec2> points) {
        addShapeNode("CollisionPolygon2D", fmt::format("polygon = {}\n", pointsText(points)));
    }

    void addShape(std::string_view type, const std::string& properties, Vec2 at = {}, double degrees = 0) {
        const std::string id =
            m_isOld ? std::to_string(++m_resourceCount) : inGodotQuotes(std::to_string(++m_resourceCount));
        m_resources += fmt::format("[sub_resource type=\"{}\" id={}]\n{}\n\n", type, id, properties);
        addShapeNode("CollisionShape2D", fmt::format("position = {}\nrotation = {}\nshape = SubResource({})\n",
                                                     vectorText(at), numberText(degrees * std::numbers::pi / 180), id));
    }

    /// A polygon of Godot's has no holes, and it takes long over one of thousands of points.
    void addTerrain(const TerrainPart& terrain) {
        constexpr std::size_t mostPoints = 1000;
        addBody({.id = terrain.layer, .surface = terrain.surface}, {});
        const bool isWhole = terrain.region.holes.empty() && terrain.region.outline.size() <= mostPoints;
        for (const Polygon& polygon : isWhole ? std::span(&terrain.region.outline, 1) : std::span(terrain.convex)) {
            addPolygon(polygon);
        }
    }

    void addCapsule(const Shape& shape, Vec2 middle) {
        const double width = std::min(shape.size.x, shape.size.y);
        const double height = std::max(shape.size.x, shape.size.y) - (m_isOld ? width : 0);
        addShape("CapsuleShape2D", fmt::format("radius = {}\nheight = {}", numberText(width / 2), numberText(height)),
                 middle, shape.angle + (shape.size.x > shape.size.y ? 90 : 0));
    }

    void addLine(const Shape& shape) {
        const Polygon points = outlineOf(shape).points;
        Polygon ends;
        for (std::size_t i = 1; i < points.size(); ++i) {
            ends.insert(ends.end(), {points[i - 1], points[i]});
        }
        addShape("ConcavePolygonShape2D", "segments = " + pointsText(ends));
    }

    void addObject(const Object& object) {
        const Shape shape = collidingShapeOf(object);
        if (isPlayer(kindOf(object.motion))) { // The game has its own, which it puts on these feet.
            addBody(object, {boundsOf(shape).centre().x, boundsOf(shape).max.y});
            return;
        }
        addBody(object, shape.at);
        const Vec2 middle = turned(shape.size / 2, direction(shape.angle));
        // In Godot a one-way shape's top turns with it.
        const bool mayTurn =
            !m_isOneWay || (shape.angle == 0 && (shape.kind == ShapeKind::Rect || shape.size.x <= shape.size.y));
        if (shape.kind == ShapeKind::Circle) {
            addShape("CircleShape2D", "radius = " + numberText(shape.radius));
        } else if (shape.kind == ShapeKind::Polyline) {
            addLine(shape);
        } else if (shape.kind == ShapeKind::Rect && mayTurn) {
            addShape("RectangleShape2D",
                     m_isOld ? "extents = " + vectorText(shape.size / 2) : "size = " + vectorText(shape.size), middle,
                     shape.angle);
        } else if (shape.kind == ShapeKind::Capsule && mayTurn) {
            addCapsule(shape, middle);
        } else if (shape.kind != ShapeKind::Point) {
            addPolygon(normalizedRing(cornersOf(shape)));
        }
    }

    void addEdge(const Box& bounds, Side side, bool isSolid) {
        const Vec2 inward = std::array{rightward, leftward, downward, upward}[static_cast<std::size_t>(side)];
        addBody({.id = fmt::format("{}_edge", keyword(side)), .surface = {.solid = isSolid, .deadly = !isSolid}},
                inward.x + inward.y > 0 ? bounds.min : bounds.max);
        addShape(m_isOld ? "LineShape2D" : "WorldBoundaryShape2D", "normal = " + vectorText(inward));
    }

    bool m_isOld;
    std::string m_resources;
    int m_resourceCount = 0;
    std::string m_nodes;
    std::set<std::string> m_names;
    std::map<std::string, int> m_uses;

    // Of the body that is being written.
    std::string m_body;
    int m_shapeCount = 0;
    bool m_isOneWay = false;
};

} // namespace
} // namespace godot

Result<std::string> writeGodot(const WriteRequest& request, const Progress& progress) {
    const auto write = [&](const std::vector<TerrainPart>& terrain) {
        return godot::SceneWriter(request.godot == 3).write(request.scene, terrain);
    };
    return writeUnlessStopped(request.path, terrainOf(request.scene, progress).map(write), progress);
}

} // namespace graze::core
