#pragma once

#include "document/document.h"

// Changes to a draft's objects and layers that keep the references between them valid.

namespace graze::ui {

/// 800 × 600, with one empty layer.
[[nodiscard]] Scene newScene();

/// `stem` if nothing has that id, else with the lowest number from 2 that is free.
[[nodiscard]] std::string freeId(const Scene& scene, const std::string& stem);

/// Adds `object` on top, under a free form of its id, and selects it. Returns its index.
int addObject(Draft& draft, Object object);

/// Adds an empty layer on top, with the cells of the one below, and selects it. Returns its index.
int addLayer(Draft& draft);

/// The layer to paint on: `active`, unless that is imported or -1. Then it is an editable layer above, which is added
/// if need be, and selected.
int layerToPaintOn(Draft& draft, int active);

/// Deletes objects, cells, a layer or a tile type. Switches forget the doors that go, and a motion that refers to
/// a deleted object is removed.
void deleteSelection(Draft& draft);

/// Adds and selects copies of `objects`. References among them go to the copies, and those to nothing are dropped.
void addCopies(Draft& draft, std::vector<Object> objects, Vec2 shift);
void duplicateSelection(Draft& draft, Vec2 shift);

void moveSelection(Draft& draft, Vec2 shift);

/// Those that lie wholly in `region`, and are neither hidden nor locked.
[[nodiscard]] std::vector<int> objectsWithin(const Scene& scene, const Box& region);

/// Gives each selected player that has none a hurtbox a little smaller than itself.
void addHurtboxes(Draft& draft);

/// One place later (1) or earlier (-1) in the scene.
void reorderSelection(Draft& draft, int way);

/// Renames an object or a layer, and all that refers to it.
void rename(Scene& scene, const std::string& from, const std::string& to);

/// Gives an object another shape in the same box.
void reshape(Scene& scene, int index, ShapeKind kind);

/// Gives an object a motion with its defaults. An orbit takes the nearest circle, and a recycled spike the nearest
/// runner; false if there is none.
[[nodiscard]] bool setMotion(Scene& scene, int index, MotionKind kind);

/// The object, other than `except`, whose outline is nearest to `point` among those that `fits` accepts.
[[nodiscard]] std::optional<int> nearestObject(const Scene& scene, Vec2 point, int except,
                                               const std::function<bool(const Object&)>& fits);

/// The circle that an object runs round or, as a spike, stands on.
[[nodiscard]] std::optional<int> planetOf(const Scene& scene, int index);

/// Puts a shape at an angle and a distance from `centre`. A spike then points outward.
void placeRound(Shape& shape, Vec2 centre, double degrees, double distance);

} // namespace graze::ui
