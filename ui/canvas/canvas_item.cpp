#include "canvas/canvas_item.h"

#include <QPainter>

namespace graze::ui {

bool CanvasItem::collidesWithPath(const QPainterPath& path, Qt::ItemSelectionMode mode) const {
    const QRectF area = path.boundingRect();
    return std::max(area.width(), area.height()) < 2 ? contains(area.topLeft())
                                                     : QGraphicsItem::collidesWithPath(path, mode);
}

void CachedGroup::invalidate() {
    m_stale = true;
    if (auto* outer = dynamic_cast<CachedGroup*>(parentItem())) {
        outer->invalidate();
    }
}

void CachedGroup::draw(QPainter& painter) {
    const bool resized = fitImage(m_picture, m_context.camera.screen, painter.device()->devicePixelRatio(), m_format);
    if (std::exchange(m_stale, false) || resized) {
        drawChildren(painter);
    }
    painter.drawImage(0, 0, m_picture);
}

void CachedGroup::drawChildren(const QPainter& outer) {
    if (m_picture.hasAlphaChannel()) {
        m_picture.fill(Qt::transparent);
    }
    QPainter painter(&m_picture);
    painter.setFont(outer.font());
    painter.setRenderHints(outer.renderHints());
    for (QGraphicsItem* child : childItems()) {
        if (child->isVisible()) {
            painter.save();
            painter.setOpacity(child->opacity());
            child->paint(&painter, nullptr, nullptr);
            painter.restore();
        }
    }
}

bool fitImage(QImage& image, Vec2 size, double pixelRatio, QImage::Format format) {
    const QSize pixels = QRectF({}, toQt(size * pixelRatio)).toAlignedRect().size();
    if (image.size() == pixels && image.devicePixelRatio() == pixelRatio) {
        return false;
    }
    image = QImage(pixels, format);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    return true;
}

} // namespace graze::ui
