#pragma once

#include "canvas/canvas.h"

namespace graze::ui {

/// A scene that can only be looked at, in a dialog.
class PreviewCanvas final : public QWidget, private PassiveMode {
public:
    PreviewCanvas();
    ~PreviewCanvas() override;

    [[nodiscard]] Canvas& canvas() { return *m_canvas; }

    /// Keeps the view, unless it is to `fit`.
    void showScene(Scene scene, bool fit);

    /// For an overlay. The rings are in the world's px.
    void paintRings(QPainter& painter, std::span<const Polygon> rings, const QPen& pen) const;

private:
    [[nodiscard]] std::vector<OverlaySpec> overlaySpecs() override { return {}; }

    Document m_document;
    Canvas* m_canvas;
};

/// In the world's px.
[[nodiscard]] Polygon ringOf(const Shape& polygon);

} // namespace graze::ui
