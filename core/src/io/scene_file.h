#pragma once

#include "model/error.h"
#include "model/scene.h"

#include <filesystem>

namespace graze::core {

/// The version of the scene format that this build writes, and the newest that it reads.
inline constexpr int sceneVersion = 1;

struct ImportReport;

struct LoadedScene {
    Scene scene; ///< Sound: see `findFault`.
    std::vector<Problem> warnings;
    bool hadComments = false;                   ///< Saving would drop them.
    std::shared_ptr<const ImportReport> report; ///< If something was imported.
};

[[nodiscard]] Result<LoadedScene> readScene(std::string bytes);
[[nodiscard]] Result<LoadedScene> loadScene(const std::filesystem::path& path);

/// In Graze's own layout, in which one edit is a small diff and equal scenes are equal bytes.
[[nodiscard]] std::string writeScene(const Scene& scene);

/// A link to a source is rewritten to hold from there.
[[nodiscard]] Result<void> saveScene(const Scene& scene, const std::filesystem::path& path);

} // namespace graze::core
