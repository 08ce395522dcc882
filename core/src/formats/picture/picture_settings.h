#pragma once

#include "formats/common/import_options.h"
#include "model/object.h"
#include "model/tile_grid.h"

namespace graze::core {

/// `PictureOptions`, read.
struct PictureSettings {
    int alpha = 128;
    double simplify = 1; ///< px
    std::optional<std::array<int, 3>> background;
    std::optional<Vec2> cell; ///< px, of a tileset
    int margin = 0;
    int spacing = 0;
    std::optional<double> opacity;
    bool isArtOnly = false;

    /// Throws a `ReadError`.
    [[nodiscard]] static PictureSettings of(const PictureOptions& options, const std::optional<Vec2>& cell);

    /// The columns and rows of whole tiles in a picture of that size.
    [[nodiscard]] Cell tilesIn(Vec2 size) const;
    [[nodiscard]] Rect partOf(Cell tile) const;
};

} // namespace graze::core
