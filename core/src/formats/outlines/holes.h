#pragma once

#include "formats/outlines/polygon_library.h"

namespace graze::core {

/// Polygons that a scene can hold, which together are `region`. One cut goes through as many holes as it can reach, so
/// two polygons are usually enough. A region of more points than a polygon may have is cut in parts first.
[[nodiscard]] std::vector<Polygon> withoutHoles(Region region, const PolygonLibrary& library);

} // namespace graze::core
