#pragma once

#include "canvas/camera.h"
#include "level/level.h"

#include <QPixmap>

namespace graze::ui {

class Art;

/// Of the collision, so that the art shows through it.
inline constexpr double opacityOverArt = 0.72;

/// The opacity of that art, unless the user sets another.
inline constexpr double usualArtStrength = 0.4;

/// Fills the view with what lies under the layers: the art, the grid of the layer `grid`, and a shade outside the
/// world's bounds. Either pointer may be null.
void paintGround(QPainter& painter, const Camera& camera, const Scene& scene, const Layer* grid, Art* art,
                 double artStrength = usualArtStrength);

/// Draws each side of the world's bounds, if it has any, as solid, open or deadly.
void paintEdges(QPainter& painter, const Camera& camera, const World& world);

/// A picture of `region` of a scene as it was drawn, with or without the ground and the edges.
[[nodiscard]] QPixmap pictureOf(const Scene& scene, const Box& region, QSize size, bool withGround);

} // namespace graze::ui
