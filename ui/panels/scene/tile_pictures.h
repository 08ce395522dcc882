#pragma once

#include "common/glue.h"
#include "model/scene.h"

#include <QPixmap>

namespace graze::ui {

class Art;

/// Small pictures of a scene's tile types: each one's shape, over its art if it was imported.
class TilePictures {
public:
    /// `art` may be null.
    TilePictures(const Scene& scene, const Art* art);

    [[nodiscard]] QPixmap of(const TileType& type, QSize size) const;

private:
    const Art* m_art;
    std::map<Glyph, std::pair<const Layer*, Cell>> m_places; ///< Of each type's first cell.
};

} // namespace graze::ui
