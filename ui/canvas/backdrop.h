#pragma once

#include "canvas/camera.h"
#include "level/level.h"

#include <QPixmap>

namespace graze::ui {

class Art;

/// Of the collision, so that the art shows through it.
inline constexpr double opacityOverArt = 0.72;

/// Fills the view with the world's floor, its edges and its visible layers. `grid` is the layer whose grid to draw, or
/// null.
void paintBackdrop(QPainter& painter, const Camera& camera, const Level& level, const Layer* grid, Art* art = nullptr);

/// A picture of `region` of a scene as it was drawn, with or without its backdrop's floor.
[[nodiscard]] QPixmap pictureOf(const Scene& scene, const Box& region, QSize size, bool withFloor);

} // namespace graze::ui
