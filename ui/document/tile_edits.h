#pragma once

#include "common/glue.h"
#include "model/progress.h"
#include "model/scene.h"

#include <optional>

namespace graze::ui {

/// The most cells that one stroke may change, so that a slip of the mouse when zoomed far out cannot hang the editor.
inline constexpr std::int64_t largestStroke = 17'000'000;

/// Paints a line with no holes in it. Its cells are joined by their sides or, if `thin`, also by their corners, which
/// is how a run of slopes lies.
void paintLine(TileGrid& cells, Cell from, Cell to, Glyph glyph, bool thin = false);

/// False, with nothing painted, if that is more than the `largestStroke`.
[[nodiscard]] bool paintRectangle(TileGrid& cells, Cell from, Cell to, Glyph glyph);

/// With the cells within `limit` painted that are like `start` and joined to it by their sides. Nothing if they are
/// more than the `largestStroke`, or if it was stopped.
[[nodiscard]] std::optional<TileGrid> floodFilled(TileGrid cells, Cell start, Glyph glyph, const CellRange& limit,
                                                  const Progress& progress);

} // namespace graze::ui
