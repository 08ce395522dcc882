#pragma once

#include "canvas/camera.h"
#include "canvas/painting/labels.h"
#include "formats/import/source_map.h"

namespace graze::ui {

/// The name of each room that is large enough on screen, and their borders if there are several.
void paintRooms(QPainter& painter, Labels& labels, const Camera& camera, std::span<const Room> rooms);

} // namespace graze::ui
