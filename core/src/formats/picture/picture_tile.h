#pragma once

#include "model/tile_type.h"

namespace graze::core {

/// A tileset's types have these glyphs in the order of its tiles, so that painted cells follow a picture that changes.
/// They are Hangul's syllables, which all print and which no other import uses.
inline constexpr Glyph firstPictureGlyph = 0xAC00;
inline constexpr int mostPictureTiles = 11'172;

/// What such a glyph stands for.
struct PictureTile {
    int index = 0;
    bool mirrorsX = false;
    bool mirrorsY = false;

    /// Nothing for any other glyph.
    [[nodiscard]] static std::optional<PictureTile> of(Glyph glyph);
    [[nodiscard]] Glyph glyph() const;
};

[[nodiscard]] inline bool isPictureGlyph(Glyph glyph) {
    return PictureTile::of(glyph).has_value();
}

/// In shares of a cell.
[[nodiscard]] std::vector<Polygon> mirrored(std::vector<Polygon> polygons, bool inX, bool inY);

} // namespace graze::core
