#pragma once

#include "canvas/camera.h"
#include "geometry/shape.h"

#include <QPainterPath>

// Shapes as they lie on screen: exact at any zoom, and cut to the view so that Qt never meets a huge coordinate.

namespace graze::ui {

[[nodiscard]] QPainterPath screenPath(const Camera& camera, const Outline& outline, Vec2 at);

[[nodiscard]] inline QPainterPath screenPath(const Camera& camera, const Shape& shape) {
    return screenPath(camera, outlineOf(shape), shape.at);
}

/// None if no part of it is near the view.
[[nodiscard]] std::optional<QLineF> screenLine(const Camera& camera, Vec2 from, Vec2 to);

} // namespace graze::ui
