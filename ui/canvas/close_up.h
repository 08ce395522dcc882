#pragma once

#include "canvas/canvas_mode.h"
#include "canvas/painting/labels.h"

#include <QImage>

namespace graze::ui {

class Document;

struct CloseUp {
    QImage picture;
    PlacedLabels labels;
};

/// What `mode` shows of the level, seen by a camera of its own: without art or selection, and with one overlay.
[[nodiscard]] CloseUp drawCloseUp(const Document& document, const CanvasMode& mode, const Camera& camera,
                                  const QPainter& target, std::function<void(QPainter&, Labels&)> overlay);

} // namespace graze::ui
