#pragma once

#include "commands/console.h"
#include "io/files.h"
#include "io/level_file.h"

namespace graze::core {

/// Opens a level, and prints its warnings or why it cannot be opened.
inline std::optional<LoadedScene> openLevel(const Console& console, const std::filesystem::path& path,
                                            const ImportOptions& import) {
    Result<LoadedScene> loaded = loadLevel(path, import);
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
