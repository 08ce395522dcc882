#pragma once

#include "level/level.h"
#include "model/detail.h"

namespace graze::core {

/// For a trace that names no active segments: of each thing that a contact in `region` met, the edge that faces the
/// contact's normal and lies nearest to its point.
[[nodiscard]] std::vector<ActiveSegment> contactEdges(const Level& level, const Frame& frame, const Box& region);

} // namespace graze::core
