#pragma once

#include "canvas/camera.h"
#include "level/tile_set.h"

class QPainter;

namespace graze::ui {

/// Draws the cells of `range` as their exact shapes, in batches by type.
void paintTileShapes(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles,
                     const CellRange& range);

} // namespace graze::ui
