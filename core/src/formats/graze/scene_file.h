#pragma once

#include "formats/common/byte_source.h"
#include "model/progress.h"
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

[[nodiscard]] Result<LoadedScene> readScene(std::string bytes, const Progress& progress = {});
[[nodiscard]] Result<LoadedScene> loadScene(const std::filesystem::path& path, const Progress& progress = {},
                                            const ByteSource& source = diskFiles());

/// In Graze's own layout, in which one edit is a small diff and equal scenes are equal bytes.
[[nodiscard]] std::string writeScene(const Scene& scene);

/// The same, which fails only by being stopped.
[[nodiscard]] Result<std::string> writeScene(const Scene& scene, const Progress& progress);

/// A link to a source is rewritten to hold from there. A save that is stopped leaves the file as it was.
[[nodiscard]] Result<void> saveScene(const Scene& scene, const std::filesystem::path& path,
                                     const Progress& progress = {});

} // namespace graze::core
