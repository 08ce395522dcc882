#pragma once

#include "formats/outlines/polygon_library.h"

namespace graze::core {

/// With fewer points, and nowhere more than `tolerance` from where it was. Of a tile, which is the box `tile`, what
/// lies on the border stays there; and a point within the tolerance of a corner moves onto it, as does the end of a
/// slope that is so near the middle of a side.
[[nodiscard]] Region simplified(const Region& region, double tolerance, const PolygonLibrary& library,
                                const std::optional<Box>& tile = {});

} // namespace graze::core
