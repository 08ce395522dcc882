#pragma once

#include "support/levels.h"

// Writes Godot's text scenes, with ' for ".

namespace graze::testing {

inline const std::string godot4 = "[gd_scene format=3]\n";
inline const std::string godot3 = "[gd_scene format=2]\n";

/// A shape of 20 × 10 px, with the id "r".
inline const std::string godotRect = "[sub_resource type='RectangleShape2D' id='r']\nsize = Vector2(20, 10)\n";

/// With no `parent` it is the root.
inline std::string godotNode(const std::string& name, const std::string& type, const std::string& parent = ".",
                             const std::string& properties = {}) {
    return fmt::format("[node name='{}' type='{}'{}]\n{}\n", name, type,
                       parent.empty() ? "" : " parent='" + parent + "'", properties);
}

/// With a child "S" that has the shape "r".
inline std::string godotBody(const std::string& name, const std::string& type, const std::string& properties = {},
                             const std::string& parent = ".", const std::string& ofShape = {}) {
    return godotNode(name, type, parent, properties) + godotNode("S", "CollisionShape2D",
                                                                 parent == "." ? name : parent + "/" + name,
                                                                 "shape = SubResource('r')\n" + ofShape);
}

inline std::string godotLevel(const std::string& nodes, const std::string& resources = {}) {
    return godot4 + resources + godotRect + godotNode("Level", "Node2D", {}) + nodes;
}

inline std::string godotReference(const std::string& type, const std::string& file, const std::string& id) {
    return fmt::format("[ext_resource type='{}' path='res://{}' id='{}']\n", type, file, id);
}

} // namespace graze::testing
