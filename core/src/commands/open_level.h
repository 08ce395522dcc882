#pragma once

#include "commands/console.h"
#include "io/files.h"
#include "io/import_options.h"
#include "io/scene_file.h"

namespace graze::core {

/// Opens a level, and prints its warnings or why it cannot be opened.
inline std::optional<LoadedScene> openLevel(const Console& console, const std::filesystem::path& path,
                                            const ImportOptions& /*import*/) {
    Result<LoadedScene> loaded = loadScene(path);
    if (!loaded) {
        refuse(console, pathText(path), loaded.error());
        return std::nullopt;
    }
    for (const Problem& warning : loaded->warnings) {
        warn(console, pathText(path), warning);
    }
    return std::move(*loaded);
}

} // namespace graze::core
