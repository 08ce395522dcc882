#pragma once

#include "canvas/camera.h"
#include "formats/import/source_map.h"
#include "model/scene.h"

#include <QCache>
#include <QColor>
#include <QImage>

class QPainter;

namespace graze::ui {

/// An imported level's own pictures. They are drawn in blocks that are kept, so a frame costs a few blits whatever the
/// level holds.
class Art {
public:
    /// Loads the images, on any thread.
    explicit Art(std::shared_ptr<const SourceMap> map);

    /// Whether there is nothing to draw, as when the images are missing.
    [[nodiscard]] bool empty() const { return m_extent.empty() && !m_map->isTileset; }

    /// Of what does not depend on the scene's cells.
    [[nodiscard]] const Box& extent() const { return m_extent; }

    [[nodiscard]] bool isPicture() const { return m_map->isPicture; }

    /// A picture's own, 0 to 1.
    [[nodiscard]] std::optional<double> strength() const { return m_map->artStrength; }

    void paint(QPainter& painter, const Camera& camera);

    /// Draws a tileset's tiles where the scene is painted with them.
    void paintTiles(QPainter& painter, const Camera& camera, const Scene& scene) const;

    /// Of a tileset's type. Null for any other.
    [[nodiscard]] QImage pictureOfGlyph(Glyph glyph) const;

    /// Of the tile that a cell of an imported layer was made from. Null if it has no art.
    [[nodiscard]] QImage pictureOfCell(const Layer& layer, Cell cell) const;

    /// One of the map's. Null if it is missing.
    [[nodiscard]] const QImage& image(int index) const { return m_images[static_cast<std::size_t>(index)]; }

private:
    struct TileImage {
        QRectF part;      ///< Of its image.
        QRgb average = 0; ///< Drawn instead when the tile is only a few px on screen.
    };

    /// The images that lie in a layer but not in its cells.
    struct Sprite {
        int image = 0;
        QRectF part;
        Affine placement; ///< From the part's px to the world.
        Box box;
    };

    struct ArtLayer {
        const SourceLayer* layer = nullptr;
        double overhang = -1; ///< px that a tile can reach beyond its cell; negative if none can be drawn
        std::vector<Sprite> sprites;
    };

    [[nodiscard]] QRectF partOf(const Picture& picture) const;
    [[nodiscard]] QImage pictureOfCell(const SourceLayer& layer, Cell cell) const;
    [[nodiscard]] QRectF partOfGlyph(Glyph glyph) const;
    void addBackgrounds();
    void addLayer(const SourceLayer& layer);
    [[nodiscard]] QImage drawBlock(const Box& box) const;
    void drawCells(QPainter& painter, const ArtLayer& artLayer, const Box& box) const;

    std::shared_ptr<const SourceMap> m_map;
    std::vector<QImage> m_images;
    std::vector<TileImage> m_tiles; ///< By tile.
    std::vector<ArtLayer> m_layers;
    std::vector<std::pair<Box, QColor>> m_backgrounds;
    Box m_extent;
    QCache<std::pair<int, QPoint>, QImage> m_blocks; ///< By mip level and place.
};

} // namespace graze::ui
