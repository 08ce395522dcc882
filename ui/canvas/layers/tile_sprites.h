#pragma once

#include "canvas/camera.h"
#include "canvas/layers/tile_look.h"

#include <QImage>

class QPainter;

namespace graze::ui {

/// Draws cells of a few px by copying a small picture for each, which is many times as fast as drawing its shape.
/// It serves one set of tile types, none of which reaches beyond its cell.
class TileSprites {
public:
    void paint(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles);

private:
    /// Cells begin and end on whole pixels, so some are a pixel wider or taller than the rest.
    struct Variant {
        unsigned hiddenSides = 0; ///< A bit for each `Side`.
        bool wide = false;
        bool tall = false;
    };

    void prepare(const TileSet& tiles, QSize size, double pixelRatio);
    void readCells(const TileGrid& cells, const TileSet& tiles, const CellRange& range);
    [[nodiscard]] QImage drawSprite(const TileSet& tiles, std::uint32_t type, const Variant& variant) const;
    [[nodiscard]] const QRgb* spriteOf(const TileSet& tiles, std::uint32_t type, const Variant& variant);
    void fillStrip(QImage& strip, const TileSet& tiles, const std::uint32_t* row, std::span<const int> lefts,
                   bool tall);

    QSize m_size; ///< Of the smaller cells, in the device's pixels.
    double m_pixelRatio = 0;
    int m_stride = 0; ///< Pixels in a sprite's line.

    // By type, which is 0 for an empty cell and else one more than the index in the tile set.
    std::vector<unsigned> m_hides;       ///< The sides of its neighbours that it hides, a bit for each `Side`.
    std::vector<unsigned> m_hidable;     ///< The sides on which it may have an edge.
    std::vector<QImage> m_sprites;       ///< Then by variant; drawn when first needed.
    std::vector<const QRgb*> m_pixels;   ///< Of those.
    std::vector<std::uint32_t> m_inView; ///< The cells' types, row by row.
};

} // namespace graze::ui
