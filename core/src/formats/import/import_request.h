#pragma once

#include "formats/import/source_map.h"
#include "formats/picture/picture_settings.h"
#include "model/progress.h"

#include <functional>

namespace graze::core {

/// What the user asks of a format's `MapReader`. Each takes the parts that mean something for it.
struct ImportRequest {
    std::string level; ///< Of a project. If it is empty, the first that `isPlayable`, else the first.
    std::function<bool(SourceMap&)> isPlayable;
    Vec2 cellSize;                     ///< px, for a grid that states none.
    std::optional<std::int64_t> empty; ///< The number of a grid's empty cell; else -1 if the grid has any, else 0.
    const Progress& progress;
    PictureSettings picture = {};
};

/// The place of a problem with the cell size that was asked for.
[[nodiscard]] std::string placeOfCell(Vec2 cell);

/// Reports `share`, and throws a `ReadError` if the work is to stop.
void reachOrStop(const Progress& progress, double share);

} // namespace graze::core
