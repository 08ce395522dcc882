#pragma once

#include "formats/godot/node_tree.h"

namespace graze::core::godot {

/// Works out where each node is when the game starts, and where animations and paths take it. Throws a `ReadError`.
void placeNodes(NodeTree& tree, Project& project);

} // namespace graze::core::godot
