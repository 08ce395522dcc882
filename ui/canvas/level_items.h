#pragma once

#include "canvas/canvas_item.h"
#include "canvas/layers/tile_painter.h"

// The items that show the level. Each stands for many things, since an item for each cell or body would cost several
// times as much as drawing it.

namespace graze::ui {

/// All cells of one tile layer.
class LayerItem final : public CanvasItem {
public:
    LayerItem(const ItemContext& context, int layer) : CanvasItem(context, "layer"), m_layer(layer) {}

    void draw(QPainter& painter) override;

private:
    int m_layer;
    TilePainter m_painter;
};

/// All objects that have a motion, where they are in the mode's frame.
class CrowdItem final : public CanvasItem {
public:
    explicit CrowdItem(const ItemContext& context) : CanvasItem(context, "crowd") {}

    /// To be called when the objects or the theme have changed.
    void invalidate() { m_painter.invalidate(); }

    void draw(QPainter& painter) override;

private:
    BodyPainter m_painter;
    std::pair<double, double> m_scale; ///< The zoom and the pixel ratio that the painter's sprites were made for.
};

} // namespace graze::ui
