#pragma once

#include "formats/godot/node_tree.h"

namespace graze::core::godot {

/// The body that the game's player steers. Null if the scene has none.
[[nodiscard]] const SceneNode* findPlayer(const NodeTree& tree, Project& project);

/// With its game's own numbers. Each of them, and its line, goes into the remarks of the project's map.
[[nodiscard]] Motion motionOfPlayer(const SceneNode& player, Project& project);

} // namespace graze::core::godot
