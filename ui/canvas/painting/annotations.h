#pragma once

#include "canvas/camera.h"
#include "canvas/painting/labels.h"
#include "level/level.h"

namespace graze::ui {

/// Draws the route of each path object.
void paintRoutes(QPainter& painter, const Camera& camera, const Level& level);

/// Draws an arrow from each switch to its doors, from each portal to its end, and from keys to what needs them. They
/// are where `frame` has them, unless that is null.
void paintLinks(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame);

/// Labels the markers in view with their ids, unless there are too many to read.
void addMarkerNames(const QPainter& painter, Labels& labels, const Camera& camera, const Level& level);

} // namespace graze::ui
