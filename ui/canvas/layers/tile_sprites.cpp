#include "canvas/layers/tile_sprites.h"

#include <QPainter>

#include <cstring>

namespace graze::ui {
namespace {

constexpr std::size_t variants = 64;
constexpr int burst = 4; // pixels that are copied at once

/// The pixel at which each of `count` cells begins, and the last one ends.
std::vector<int> bordersOf(double first, double step, int count) {
    std::vector<int> borders;
    for (int i = 0; i <= count; ++i) {
        borders.push_back(static_cast<int>(std::floor(first + i * step + 0.5)));
    }
    return borders;
}

} // namespace

void TileSprites::prepare(const TileSet& tiles, QSize size, double pixelRatio) {
    m_size = size;
    m_pixelRatio = pixelRatio;
    m_stride = (size.width() / burst + 1) * burst;
    m_hides = {0};
    m_hidable = {0};
    for (const TileSet::Tile& tile : tiles.tiles()) {
        const TileLook own(tile, tiles.cellSize());
        unsigned hides = 0;
        for (unsigned side = 0; side < own.covers.size(); ++side) {
            hides |= own.covers[side] ? 1U << (side ^ 1U) : 0;
        }
        m_hides.push_back(hides);
        m_hidable.push_back(own.outlined ? 0b1111 : 0);
    }
    m_sprites.assign(m_hides.size() * variants, {});
    m_pixels.assign(m_sprites.size(), nullptr);
}

QImage TileSprites::drawSprite(const TileSet& tiles, std::uint32_t type, const Variant& variant) const {
    const QSizeF size = m_size + QSize(variant.wide ? 1 : 0, variant.tall ? 1 : 0);
    QImage sprite(m_stride, m_size.height() + 1, QImage::Format_ARGB32_Premultiplied);
    sprite.fill(Qt::transparent);
    if (type == 0) {
        return sprite;
    }
    const TileSet::Tile& tile = tiles.tiles()[type - 1];
    const Look look = lookOf(tile.type);
    const Vec2 cell = tiles.cellSize();
    const auto placeOf = [&](Vec2 at) { return QPointF(at.x / cell.x * size.width(), at.y / cell.y * size.height()); };
    QPainter painter(&sprite);
    std::vector<QLineF> edges;
    for (const Outline& outline : tile.outlines) {
        QPolygonF polygon;
        for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
            polygon << placeOf(outline.points[i]);
            const int side = sideUnder(outline.points[i], outline.edgeEnd(i), cell);
            if (m_hidable[type] != 0 && (side < 0 || ((variant.hiddenSides >> side) & 1U) == 0)) {
                edges.emplace_back(polygon.back(), placeOf(outline.edgeEnd(i)));
            }
        }
        painter.setPen(Qt::NoPen);
        painter.setBrush(look.fill);
        painter.drawPolygon(polygon);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_size.width() >= smallestPatternCell * m_pixelRatio && hasPattern(tile.type)) {
        paintPattern(painter, tile.type, look.edge, {{0, 0}, size});
    }
    painter.setPen(QPen(look.edge, m_pixelRatio));
    painter.drawLines(edges.data(), static_cast<int>(edges.size()));
    return sprite;
}

const QRgb* TileSprites::spriteOf(const TileSet& tiles, std::uint32_t type, const Variant& variant) {
    const std::size_t slot =
        type * variants + (variant.hiddenSides << 2U | (variant.wide ? 2U : 0U) | (variant.tall ? 1U : 0U));
    if (m_pixels[slot] == nullptr) {
        m_sprites[slot] = drawSprite(tiles, type, variant);
        m_pixels[slot] = reinterpret_cast<const QRgb*>(m_sprites[slot].constBits());
    }
    return m_pixels[slot];
}

void TileSprites::readCells(const TileGrid& cells, const TileSet& tiles, const CellRange& range) {
    const std::size_t width = range.last.column - range.first.column + 1;
    m_inView.assign(width * (range.last.row - range.first.row + 1), 0);
    cells.forCells(range, [&](Cell cell, Glyph glyph) {
        m_inView[(cell.row - range.first.row) * width + (cell.column - range.first.column)] =
            static_cast<std::uint32_t>(tiles.indexOf(glyph) + 1);
    });
}

/// Copies one row's sprites into `strip`. The row's first and last cells are not drawn: they only hide their
/// neighbours' edges. A copy may overrun its cell by less than `burst` pixels, which the next cell overwrites.
void TileSprites::fillStrip(QImage& strip, const TileSet& tiles, const std::uint32_t* row, std::span<const int> lefts,
                            bool tall) {
    auto* const pixels = reinterpret_cast<QRgb*>(strip.bits());
    const std::ptrdiff_t line = strip.width();
    const std::ptrdiff_t stride = m_stride;
    const int narrow = m_size.width();
    const int height = m_size.height() + (tall ? 1 : 0);
    const std::ptrdiff_t columns = std::ssize(lefts) - 1;
    for (std::ptrdiff_t i = 1; i + 1 < columns; ++i) {
        const unsigned hidden = (m_hides[row[i - 1]] & 1U) | (m_hides[row[i + 1]] & 2U) |
                                (m_hides[row[i - columns]] & 4U) | (m_hides[row[i + columns]] & 8U);
        const int width = std::min(lefts[i + 1] - lefts[i], narrow + 1);
        const QRgb* from = spriteOf(tiles, row[i], {hidden & m_hidable[row[i]], width > narrow, tall});
        QRgb* to = pixels + (lefts[i] - lefts[1]);
        for (int x = 0; x < width; x += burst) {
            for (int y = 0; y < height; ++y) {
                std::memcpy(to + y * line + x, from + y * stride + x, burst * sizeof(QRgb));
            }
        }
    }
}

void TileSprites::paint(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles) {
    const double pixelRatio = painter.device()->devicePixelRatio();
    const Vec2 step = layer.cellSize * (camera.zoom * pixelRatio);
    if (const QSize size(static_cast<int>(step.x), static_cast<int>(step.y));
        size != m_size || pixelRatio != m_pixelRatio) {
        prepare(tiles, size, pixelRatio);
    }
    const auto [first, last] = layer.cellsIn(camera.visible());
    const CellRange range{{first.column - 1, first.row - 1}, {last.column + 1, last.row + 1}};
    const int columns = range.last.column - range.first.column + 1;
    const int rows = range.last.row - range.first.row + 1;
    readCells(layer.cells, tiles, range);

    const QPointF corner = camera.toScreen(layer.placeOf(range.first)) * pixelRatio;
    const std::vector<int> lefts = bordersOf(corner.x(), step.x, columns);
    const std::vector<int> tops = bordersOf(corner.y(), step.y, rows);
    const int width = lefts[columns - 1] - lefts[1];
    QImage strip(width + m_stride, m_size.height() + 1, QImage::Format_ARGB32_Premultiplied);
    strip.fill(Qt::transparent);
    strip.setDevicePixelRatio(pixelRatio);
    for (int y = 1; y + 1 < rows; ++y) {
        const std::span row = std::span(m_inView).subspan(static_cast<std::size_t>(y) * columns, columns);
        if (std::ranges::any_of(row, [](std::uint32_t type) { return type != 0; })) {
            const bool tall = tops[y + 1] - tops[y] > m_size.height();
            fillStrip(strip, tiles, row.data(), lefts, tall);
            painter.drawImage(QPointF(lefts[1], tops[y]) / pixelRatio, strip,
                              QRectF(0, 0, width, m_size.height() + (tall ? 1 : 0)));
        }
    }
}

} // namespace graze::ui
