#pragma once

#include "formats/import/pickable.h"

namespace graze::core {

/// The objects and the cells at a point of the level, from the top. `reach` is how near a line or a point must be, in
/// px.
[[nodiscard]] std::vector<Pickable> pickablesAt(const SourceMap& map, Vec2 point, double reach);

} // namespace graze::core
