#pragma once

#include "model/error.h"
#include "model/scene.h"

namespace graze::core {

/// Writes an edit's changes to imported objects into the overrides of `after`, and makes copies of them the scene's
/// own. Refuses an edit that the next import would undo.
[[nodiscard]] std::optional<Problem> recordOverrides(const Scene& before, Scene& after);

} // namespace graze::core
