#pragma once

#include "commands/commands.h"
#include "io/files.h"
#include "io/scene_file.h"

#include <ostream>

namespace graze::core {

inline Exit refuse(const Console& console, const std::string& file, const Problem& problem) {
    console.messages << "error: " << problem.message(file) << '\n';
    return Exit::BadInput;
}

inline void warn(const Console& console, const std::string& file, const Problem& problem) {
    console.messages << "warning: " << problem.message(file) << '\n';
}

/// Opens a level, and prints its warnings or why it cannot be opened.
inline std::optional<LoadedScene> openLevel(const Console& console, const std::filesystem::path& path) {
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
