#pragma once

#include "canvas/camera.h"
#include "level/level.h"

#include <QPixmap>

namespace graze::ui {

class Art;
class TilePainter;

/// Of the collision, so that the art shows through it.
inline constexpr double opacityOverArt = 0.72;

/// Fills the view with the world's floor, its edges and its visible layers. `grid` is the layer whose grid to draw, or
/// null. `layerPainters` gets one for each layer, and is worth keeping for the next frame.
void paintBackdrop(QPainter& painter, const Camera& camera, const Level& level, std::vector<TilePainter>& layerPainters,
                   const Layer* grid, Art* art);

/// A picture of `region` of a scene as it was drawn, with or without its backdrop's floor.
[[nodiscard]] QPixmap pictureOf(const Scene& scene, const Box& region, QSize size, bool withFloor);

} // namespace graze::ui
