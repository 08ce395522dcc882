#include "formats/picture/picture_tile.h"

namespace graze::core {
namespace {

/// Mirrored tiles have three more such ranges, in a block of CJK letters that is large enough.
constexpr Glyph firstMirroredGlyph = 0x20000;
constexpr Glyph rangeSize = mostPictureTiles;

} // namespace

std::optional<PictureTile> PictureTile::of(Glyph glyph) {
    if (glyph >= firstPictureGlyph && glyph < firstPictureGlyph + rangeSize) {
        return PictureTile{static_cast<int>(glyph - firstPictureGlyph)};
    }
    if (glyph < firstMirroredGlyph || glyph >= firstMirroredGlyph + 3 * rangeSize) {
        return std::nullopt;
    }
    const Glyph range = (glyph - firstMirroredGlyph) / rangeSize;
    return PictureTile{static_cast<int>((glyph - firstMirroredGlyph) % rangeSize), range != 1, range != 0};
}

Glyph PictureTile::glyph() const {
    const Glyph range = (mirrorsX ? 1U : 0U) + (mirrorsY ? 2U : 0U);
    return (range == 0 ? firstPictureGlyph : firstMirroredGlyph + (range - 1) * rangeSize) + static_cast<Glyph>(index);
}

std::vector<Polygon> mirrored(std::vector<Polygon> polygons, bool inX, bool inY) {
    for (Polygon& polygon : polygons) {
        std::ranges::for_each(polygon, [&](Vec2& point) {
            point = {inX ? 1 - point.x : point.x, inY ? 1 - point.y : point.y};
        });
        if (inX != inY) {
            std::ranges::reverse(polygon);
        }
    }
    return polygons;
}

} // namespace graze::core
