#pragma once

#include "io/import/source_map.h"
#include "model/progress.h"

#include <functional>

// One reader for each format. They throw a `ReadError`.

namespace graze::core {

class SourceFile;

[[nodiscard]] SourceMap readTiled(const SourceFile& file, const Progress& progress);

/// Whether it is an LDtk project or level, whatever its name.
[[nodiscard]] bool isLdtk(const SourceFile& file);

/// With no `level`, takes the first that `isPlayable`, else the first.
[[nodiscard]] SourceMap readLdtk(const SourceFile& file, const std::string& level,
                                 const std::function<bool(const SourceMap&)>& isPlayable, const Progress& progress);

/// With no `empty`, that is -1 if the grid has any, else 0.
[[nodiscard]] SourceMap readCsv(std::string bytes, Vec2 cellSize, std::optional<std::int64_t> empty,
                                const Progress& progress);

/// Reports `share`, and throws if the work is to stop.
void reachOrStop(const Progress& progress, double share);

} // namespace graze::core
