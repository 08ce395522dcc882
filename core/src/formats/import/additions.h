#pragma once

#include "model/error.h"
#include "model/scene.h"

// What the user has drawn in one level of a project waits in the link while the scene shows another.

namespace graze::core {

/// Takes the scene's own cells, objects and takes out of it, but for its players, and gives them as a scene on one
/// line. Nothing if there are none.
[[nodiscard]] RawJson takeAdditions(Scene& scene);

/// Puts back what `takeAdditions` gave. Their `opens` may name what is yet to be imported.
[[nodiscard]] Result<void> restoreAdditions(Scene& scene, const RawJson& additions);

} // namespace graze::core
