#include "canvas/painting/raster.h"

#include "geometry/assert.h"

#include <QPainter>

#include <algorithm>
#include <cstdlib>

namespace graze::ui {
namespace {

QImage& imageUnder(const QPainter& painter) {
    return dynamic_cast<QImage&>(*painter.device());
}

/// Premultiplied source-over, two channels at a time. Exact where `top` is transparent.
QRgb blended(QRgb top, QRgb under) {
    constexpr QRgb evenBytes = 0x00ff00ff;
    const QRgb rest = 256 - (top >> 24U);
    return top + ((((under & evenBytes) * rest) >> 8U) & evenBytes) +
           ((((under >> 8U) & evenBytes) * rest) & ~evenBytes);
}

} // namespace

Raster::Raster(QPainter& painter)
    : m_pixels(reinterpret_cast<QRgb*>(imageUnder(painter).bits())),
      m_stride(imageUnder(painter).bytesPerLine() / static_cast<std::ptrdiff_t>(sizeof(QRgb))),
      m_area(imageUnder(painter).rect()),
      m_pixelRatio(imageUnder(painter).devicePixelRatio()) {
    GRAZE_ASSERT(imageUnder(painter).depth() == 32);
}

void Raster::blit(QPointF corner, const QImage& picture) {
    const QPoint at = (corner * m_pixelRatio).toPoint();
    const int width = picture.width();
    const int left = std::max(0, -at.x());
    const int right = std::min(width, m_area.width() - at.x());
    const int bottom = std::min(picture.height(), m_area.height() - at.y());
    const auto* const source = reinterpret_cast<const QRgb*>(picture.constBits());
    for (std::ptrdiff_t y = std::max(0, -at.y()); y < bottom; ++y) {
        const std::ptrdiff_t start = (at.y() + y) * m_stride + at.x();
        for (int x = left; x < right; ++x) {
            m_pixels[start + x] = blended(source[y * width + x], m_pixels[start + x]);
        }
    }
}

void Raster::line(const QLineF& line, QRgb color) {
    constexpr int fractionBits = 16;
    constexpr double one = 1 << fractionBits;
    const QPointF from = line.p1() * m_pixelRatio;
    const QPointF way = line.p2() * m_pixelRatio - from;
    const bool steep = std::abs(way.y()) > std::abs(way.x());
    const int steps = static_cast<int>(std::abs(steep ? way.y() : way.x())) + 1;
    const QPoint step = (way * (one / steps)).toPoint();
    const auto width = static_cast<std::uint64_t>(m_area.width());
    const auto height = static_cast<std::uint64_t>(m_area.height());
    for (int strand = 0; strand < qRound(m_pixelRatio); ++strand) {
        auto x = static_cast<std::int64_t>((from.x() + (steep ? strand : 0)) * one);
        auto y = static_cast<std::int64_t>((from.y() + (steep ? 0 : strand)) * one);
        for (int i = 0; i <= steps; ++i, x += step.x(), y += step.y()) {
            const std::int64_t column = x >> fractionBits;
            const std::int64_t row = y >> fractionBits;
            if (static_cast<std::uint64_t>(column) < width && static_cast<std::uint64_t>(row) < height) {
                m_pixels[row * m_stride + column] = color;
            }
        }
    }
}

} // namespace graze::ui
