#include "canvas/level_items.h"

#include "document/document.h"
#include "geometry/assert.h"

#include <QPainter>

namespace graze::ui {

void LayerItem::draw(QPainter& painter) {
    const Level& level = *m_context.document.level();
    GRAZE_ASSERT(m_layer < std::ssize(level.scene().layers));
    Layer layer = level.scene().layers[m_layer];
    if (const Frame* frame = m_context.mode->frame()) {
        for (const Thing& gone : frame->goneCells) {
            if (gone.index == m_layer) {
                layer.cells.set(gone.cell, emptyGlyph);
            }
        }
    }
    if (layer.cells.filled() > 0) {
        m_painter.paint(painter, m_context.camera, layer, level.tilesOf(m_layer));
    }
}

void CrowdItem::draw(QPainter& painter) {
    const std::pair scale(m_context.camera.zoom, painter.device()->devicePixelRatio());
    if (std::exchange(m_scale, scale) != scale) {
        invalidate();
    }
    const CanvasMode& mode = *m_context.mode;
    m_painter.paint(painter, m_context.camera, *m_context.document.level(), mode.frame(), mode.flinches());
}

} // namespace graze::ui
