#pragma once

#include "model/error.h"
#include "model/scene.h"

// The rules that make a scene one that can be saved, opened and run. The reader holds files to them and the editor
// holds edits to them, so the editor never writes a file that it would refuse.

namespace graze::core {

/// The first thing wrong with `scene`, placed by its path in the file. Objects and cells that it shares with `sound`,
/// a scene known to be right, are not looked at again.
[[nodiscard]] std::optional<Problem> findFault(const Scene& scene, const Scene& sound = {});

/// The same for an object on its own, whatever it refers to.
[[nodiscard]] std::optional<Problem> findObjectFault(const Object& object);

/// Whether a body of that shape can move that way.
[[nodiscard]] bool canMove(ShapeKind shape, MotionKind motion);

/// What does nothing in a sound scene: a portal to no object, and a need for what no pickup gives.
[[nodiscard]] std::vector<Problem> findLooseEnds(const Scene& scene);

} // namespace graze::core
