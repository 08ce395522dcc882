#pragma once

#include "formats/godot/node_tree.h"

namespace graze::core::godot {

/// The player of a level that holds none, from another scene of its game.
struct Visitor {
    std::unique_ptr<NodeTree> tree;
    const SceneNode* player = nullptr;

    /// From that scene to the level, if it holds both. Else it is the player's own scene, and only code knows the
    /// place.
    std::optional<Affine> placement;
};

/// What it had to say of the scenes that it looked at is not kept.
[[nodiscard]] std::optional<Visitor> findVisitor(Project& project, const Progress& progress);

} // namespace graze::core::godot
