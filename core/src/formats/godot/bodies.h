#pragma once

#include "formats/godot/physics.h"
#include "formats/godot/shapes.h"

namespace graze::core::godot {

/// Makes objects of bodies, areas and markers, in a layer for each node that holds some.
class BodyReader {
public:
    /// `player` is null if the level has none.
    BodyReader(Project& project, const Physics& physics, const SceneNode* player)
        : m_project(project), m_physics(physics), m_player(player) {}

    /// Passes over a node of any other kind. Throws a `ReadError`.
    void add(const SceneNode& node);

    /// A player that another scene puts into the level, under `placement`.
    void addVisitor(const SceneNode& player, const Affine& placement);

    /// px from the origin of a player that code puts on a marker, to the middle of its feet.
    void setFeet(Vec2 feet) { m_feet = feet; }

    /// `cells` is the box round the level's tiles, which half-planes reach past too.
    [[nodiscard]] std::vector<SourceLayer> finish(Box cells);

private:
    struct Plane {
        std::size_t layer = 0;
        std::size_t object = 0;
        HalfPlane plane;
    };

    void addShape(const SceneNode& body, const SceneNode& shape);
    void addExportedMarker(const SceneNode& node, const Object& exported);
    void addPlayer(const SceneNode& player, const SceneNode* holder, const Affine& placement);
    void addObject(const SceneNode* holder, SourceObject object, const std::optional<HalfPlane>& plane = {});
    [[nodiscard]] SourceObject objectFor(const SceneNode& body);
    [[nodiscard]] Nature natureOf(const SceneNode& body, const SceneNode& shape);
    [[nodiscard]] double speedOnPath(const SceneNode& body);
    void warnOfScripts(const SceneNode& body, const SceneNode& shape);

    Project& m_project;
    const Physics& m_physics;
    const SceneNode* m_player;
    std::vector<SourceLayer> m_layers;
    std::unordered_map<const SceneNode*, std::size_t> m_layerOf;
    std::vector<Plane> m_planes;
    Box m_box;
    Vec2 m_feet;
};

/// Those of its own that count, in the level. Rays count only if it has no other.
[[nodiscard]] std::vector<Shape> shapesOfPlayer(const SceneNode& player, Project& project);

} // namespace graze::core::godot
