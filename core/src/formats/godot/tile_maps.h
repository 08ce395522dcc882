#pragma once

#include "formats/godot/node_tree.h"
#include "formats/godot/physics.h"

namespace graze::core::godot {

/// A layer, and how far to the front it is drawn.
struct Stacked {
    double z = 0;
    SourceLayer layer;
};

/// The layers of a `TileMap` or a `TileMapLayer`. Their tiles go into the project's map. Throws a `ReadError`.
[[nodiscard]] std::vector<Stacked> readTileMap(const SceneNode& node, Project& project, const Physics& physics);

} // namespace graze::core::godot
