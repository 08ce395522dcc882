#pragma once

#include "formats/import/source_map.h"
#include "formats/ldtk/ldtk_definitions.h"
#include "model/progress.h"

#include <span>

namespace graze::core {

struct PlacedLevel {
    Node entry; ///< In the project's list. It may only name the file that holds the level.
    Vec2 corner;
    std::string label; ///< Tells its layers from those of other levels.
};

[[nodiscard]] Vec2 sizeOfLevel(const Node& level);

/// Reads levels of one project into one map.
[[nodiscard]] SourceMap readLdtkLevels(const SourceFile& project, const LdtkDefinitions& definitions,
                                       std::span<const PlacedLevel> levels, const Progress& progress);

} // namespace graze::core
