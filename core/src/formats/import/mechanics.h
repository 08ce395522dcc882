#pragma once

#include "formats/import/roles.h"

// What a role makes of an object or a cell beyond its shape, with numbers that suit the level's hero.

namespace graze::core {

/// An object of a source, and where it is among the scene's.
struct Cast {
    int index = 0;
    Pickable item;
    Pick pick;
};

[[nodiscard]] Surface surfaceFor(const SourceMap& map, const Pickable& item, const Pick& pick);

/// The shape that a point gets if its role needs one to be met.
[[nodiscard]] std::optional<Shape> shapeForPoint(const SourceMap& map, Vec2 point, const Pick& pick);

/// Whether `bringToLife` has anything to do with it.
[[nodiscard]] bool mayComeToLife(const Pickable& item, const Pick& pick);

/// Gives enemies their walk and lifts their path. `view` is the player's motion.
void bringToLife(Scene& scene, const SourceMap& map, std::span<const Cast> cast, MotionKind view);

/// Makes doors and portals of the objects that refer to each other. `byId` has all, by their ids in the source.
void connectReferences(Scene& scene, const std::map<std::string_view, Cast>& byId);

} // namespace graze::core
