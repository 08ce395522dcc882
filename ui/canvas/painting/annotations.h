#pragma once

#include "canvas/camera.h"
#include "canvas/painting/labels.h"
#include "level/level.h"

namespace graze::ui {

/// Draws the route of each path object, and an arrow from each switch to its doors.
void paintAnnotations(QPainter& painter, const Camera& camera, const Level& level);

/// Labels the markers in view with their ids, unless there are too many to read.
void addMarkerNames(const QPainter& painter, Labels& labels, const Camera& camera, const Level& level);

} // namespace graze::ui
