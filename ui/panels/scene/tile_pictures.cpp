#include "panels/scene/tile_pictures.h"

#include "canvas/layers/art.h"
#include "canvas/layers/backdrop.h"
#include "formats/import/names.h"

#include <QPainter>

namespace graze::ui {

TilePictures::TilePictures(const Scene& scene, const Art* art) : m_art(art) {
    const bool hasArt = art != nullptr && !art->empty() && !scene.tileTypes->empty();
    for (const Layer& layer : scene.layers) {
        Glyph last = emptyGlyph;
        layer.cells.forCells(hasArt && layer.imported ? CellRange::all() : CellRange{}, [&](Cell cell, Glyph glyph) {
            if (std::exchange(last, glyph) != glyph) {
                m_places.try_emplace(glyph, &layer, cell);
            }
        });
    }
}

QPixmap TilePictures::of(const TileType& type, QSize size) const {
    Scene scene;
    scene.tileTypes.edit().push_back(type);
    scene.layers.emplace_back().cells.set({0, 0}, type.glyph);
    const QPixmap shape = pictureOf(scene, {{0, 0}, {16, 16}}, size, false);
    const auto place = m_places.find(type.glyph);
    // A built-in type stands for many tiles.
    const QImage art = place != m_places.end() && !isBuiltInGlyph(type.glyph)
                           ? m_art->pictureOfCell(*place->second.first, place->second.second)
                           : (m_art != nullptr ? m_art->pictureOfGlyph(type.glyph) : QImage());
    if (art.isNull()) {
        return shape;
    }
    QPixmap both = shape.copy();
    both.fill(Qt::transparent);
    QPainter painter(&both);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QRect({}, size).adjusted(1, 1, -1, -1), art);
    painter.setOpacity(0.3);
    painter.drawPixmap(0, 0, shape);
    return both;
}

} // namespace graze::ui
