#pragma once

#include "formats/outlines/polygon_library.h"

namespace graze::core {

/// The regions from a height down to the next band's. They touch each other at most in points.
struct RegionBand {
    double top = 0;
    std::vector<Region> regions;
};

/// The union of bands that are sorted from the top and do not overlap. The library gets only the outlines that meet
/// across a border, so the cost goes by the area, where that of one large union grows faster.
[[nodiscard]] std::vector<Region> joinedBands(std::vector<RegionBand> bands, const PolygonLibrary& library);

} // namespace graze::core
