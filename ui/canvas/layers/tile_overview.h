#pragma once

#include "canvas/camera.h"
#include "level/tile_set.h"

#include <QImage>

#include <map>

class QPainter;

namespace graze::ui {

/// Draws cells that are too small to have a shape: one pixel for each square of 2^n cells a side, in the colour of its
/// first filled one, so that thin walls do not vanish. The pixels are kept in blocks, and an edit renews only its own.
/// It serves one set of tile types.
class TileOverview {
public:
    void paint(QPainter& painter, const Camera& camera, const Layer& layer, const TileSet& tiles);

private:
    struct Block {
        TileGrid cells; ///< As they were when it was last brought up to date.
        QImage image;   ///< Null while it has never had a cell.
        std::uint64_t lastFrame = 0;
    };

    void renew(Block& block, int bits, const CellRange& pixels, const TileGrid& cells, const TileSet& tiles);
    void dropOldBlocks();

    std::vector<QRgb> m_colors;                     ///< By index in the tile set.
    std::map<std::pair<int, Cell>, Block> m_blocks; ///< By n, and place.
    std::uint64_t m_frame = 0;
};

} // namespace graze::ui
