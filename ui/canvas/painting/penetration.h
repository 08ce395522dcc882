#pragma once

#include "canvas/camera.h"
#include "canvas/painting/labels.h"
#include "level/level.h"

#include <QPainterPath>

// How an overlap and its offsets are drawn, in a run and while dragging.

namespace graze::ui {

/// A cell's shape on screen.
[[nodiscard]] QPainterPath cellPath(const Camera& camera, const Level& level, const Thing& cell);

/// Hatches what two shapes on screen have in common.
void paintOverlap(QPainter& painter, const QPainterPath& a, const QPainterPath& b);

/// The box whose width and height are the two penetration offsets.
[[nodiscard]] Box offsetBox(const Box& a, const Box& b);

/// With two decimals, or more where those would hide it.
[[nodiscard]] QString offsetText(double px);

/// A line with a head at `to`.
void paintArrow(QPainter& painter, QPointF from, QPointF to, const QColor& color, double width);

/// Shows where these objects overlap solids, with the offsets of the deepest overlap.
void paintOverlapsOf(QPainter& painter, Labels& labels, const Camera& camera, const Level& level,
                     std::span<const int> objects);

} // namespace graze::ui
