#pragma once

#include "canvas/camera.h"
#include "level/tile_set.h"

class QPainter;

namespace graze::ui {

/// Draws the cells that are in view, in batches by type.
void paintLayer(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles);

} // namespace graze::ui
