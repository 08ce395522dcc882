#include "importing/preview_canvas.h"

#include "canvas/painting/screen_shapes.h"

#include <QPainter>
#include <QVBoxLayout>

namespace graze::ui {

PreviewCanvas::PreviewCanvas() : m_canvas(new Canvas(m_document)) {
    m_canvas->setMode(this);
    m_canvas->setGridShown(false);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_canvas);
}

// Qt would destroy the canvas after the document, which it uses.
PreviewCanvas::~PreviewCanvas() {
    delete m_canvas;
}

void PreviewCanvas::showScene(Scene scene, bool fit) {
    if (fit) {
        m_document.reset(std::move(scene));
        m_canvas->fit();
    } else {
        m_document.preview({std::move(scene), {}});
    }
    m_canvas->refresh();
}

void PreviewCanvas::paintRings(QPainter& painter, std::span<const Polygon> rings, const QPen& pen) const {
    const Camera& camera = m_canvas->camera();
    constexpr qsizetype mostLines = 50'000; // More would only be a tint, and slow.
    const Box view = camera.visible();
    QList<QLineF> lines;
    for (const Polygon& ring : rings) {
        for (std::size_t i = 0; i < ring.size() && lines.size() < mostLines; ++i) {
            const Vec2 next = ring[(i + 1) % ring.size()];
            if (const auto line =
                    Box::between(ring[i], next).meets(view) ? screenLine(camera, ring[i], next) : std::nullopt) {
                lines << *line;
            }
        }
    }
    painter.setPen(pen);
    painter.drawLines(lines.size() < mostLines ? lines : QList<QLineF>());
}

Polygon ringOf(const Shape& polygon) {
    Polygon ring = outlineOf(polygon).points;
    std::ranges::for_each(ring, [&](Vec2& point) { point = point + polygon.at; });
    return ring;
}

} // namespace graze::ui
