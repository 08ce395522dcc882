#pragma once

#include "canvas/camera.h"
#include "level/level.h"

class QPainter;

namespace graze::ui {

/// Draws what is no shape: the way of each path object, an arrow from each switch to its doors, and markers' names.
void paintAnnotations(QPainter& painter, const Camera& camera, const Level& level);

} // namespace graze::ui
