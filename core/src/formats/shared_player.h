#pragma once

#include "formats/common/byte_source.h"
#include "model/progress.h"
#include "model/scene.h"

// One hero for many levels: a scene's first player can follow that of another scene.

namespace graze::core {

[[nodiscard]] std::optional<int> firstPlayerOf(const Scene& scene);

/// Links the scene, whose file is or will be in `folder`, to the scene `hero`.
void linkPlayer(Scene& scene, const std::filesystem::path& folder, const std::filesystem::path& hero,
                const ByteSource& source = diskFiles());

/// The first player of the scene that `Scene::playerFrom` names.
[[nodiscard]] Result<Object> loadSharedPlayer(const Scene& scene, const Progress& progress = {},
                                              const ByteSource& source = diskFiles());

/// Gives the first player the shape, size, hurtbox and motion of `hero`, with the middle of its feet in place.
void wearPlayer(Scene& scene, const Object& hero);

/// As `recordOverrides`. It also refuses an edit of what the next loading would take from the other scene again.
[[nodiscard]] std::optional<Problem> reviewEdit(const Scene& before, Scene& after);

} // namespace graze::core
