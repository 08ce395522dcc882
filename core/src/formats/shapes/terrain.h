#pragma once

#include "formats/outlines/region.h"
#include "model/progress.h"
#include "model/scene.h"

namespace graze::core {

/// Cells of one layer and one surface that are joined, as one shape in the world's px.
struct TerrainPart {
    std::string layer;
    Surface surface;
    Region region;
    std::vector<Polygon> convex;
};

/// One-way cells are merged only side by side, since each keeps its top. Those that can vanish stay apart.
[[nodiscard]] Result<std::vector<TerrainPart>> terrainOf(const Scene& scene, const Progress& progress);

/// In the world's px. None for an upright rect, a circle, a polyline or a point, which engines have as they are.
[[nodiscard]] std::vector<Polygon> convexPiecesOf(const Object& object);

/// As it collides: a body that moves itself is upright.
[[nodiscard]] Shape collidingShapeOf(const Object& object);

} // namespace graze::core
