#pragma once

#include "formats/godot/node_tree.h"

namespace graze::core::godot {

/// All that lies behind `point`, against `normal`.
struct HalfPlane {
    Vec2 point;
    Vec2 normal; ///< Unit length.
};

struct Shapes {
    std::vector<Shape> shapes;
    std::optional<HalfPlane> halfPlane = std::nullopt;
    bool isRay = false;
};

/// Of a `Shape2D`, under `placement`. None for a null one.
[[nodiscard]] Shapes shapesOf(const Section* resource, const Affine& placement);

/// Of a `CollisionShape2D` or a `CollisionPolygon2D`, in the level. None if it is disabled.
[[nodiscard]] Shapes shapesOf(const SceneNode& node, Project& project);

/// A rect of it that reaches well past `rest`.
[[nodiscard]] Shape rectOf(const HalfPlane& plane, const Box& rest);

} // namespace graze::core::godot
