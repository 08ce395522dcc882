#pragma once

#include "formats/godot/node_tree.h"

namespace graze::core::godot {

[[nodiscard]] Property propertyOf(std::string name, const Value& value);

/// The names of its scenes and of its script are classes.
[[nodiscard]] Traits traitsOf(const SceneNode& node, Project& project);

/// Those that its script exports, and its metadata, if they are plain values.
[[nodiscard]] std::vector<Property> propertiesOf(const SceneNode& node);

/// The object that Graze exported the node from, with no shape but a player's size. Nothing for any other node.
[[nodiscard]] std::optional<Object> exportedObjectOf(const SceneNode& node);

/// Those of the nodes from below the level's root down to `node`. The root's own words are not about its parts.
[[nodiscard]] std::vector<Label> labelsOf(const SceneNode& node, Project& project);

} // namespace graze::core::godot
