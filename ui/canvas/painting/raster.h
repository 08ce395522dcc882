#pragma once

#include <QImage>
#include <QLineF>

class QPainter;

namespace graze::ui {

/// Sets the pixels under a painter directly. For the thousands of tiny things in a crowd, QPainter spends several
/// times as long on the setup of each call as on drawing.
class Raster {
public:
    /// The painter is on a QImage of 32 bits a pixel. Its transform, clip and opacity are not heeded.
    explicit Raster(QPainter& painter);

    /// Lays a premultiplied picture over the pixels, with its top left at the nearest one.
    void blit(QPointF corner, const QImage& picture);

    /// One screen px wide, opaque, and not smoothed. Its ends lie near the view.
    void line(const QLineF& line, QRgb color);

private:
    QRgb* m_pixels;
    std::ptrdiff_t m_stride;
    QRect m_area;
    double m_pixelRatio;
};

} // namespace graze::ui
