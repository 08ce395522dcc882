#pragma once

#include "formats/import/source_map.h"

// Where tiles and their shapes end up. Collision and art both go by this, so they cannot disagree.

namespace graze::core {

/// From a tile's px to those of its cell in `layer`, from the top left.
[[nodiscard]] Affine cellPlacement(const SourceTile& tile, unsigned flips, const SourceLayer& layer);

/// From a tile's px to those of an unturned object of that `size`, from its anchor.
[[nodiscard]] Affine objectPlacement(const SourceTile& tile, unsigned flips, Vec2 size);

/// `shape` under a `placement` that flips and scales but does not turn. It stays of its kind if it can.
[[nodiscard]] Shape placed(const Shape& shape, const Affine& placement);

/// From the px of a tile's picture to those of its cell.
[[nodiscard]] inline Affine picturePlacement(const SourceTile& tile, unsigned flips, const SourceLayer& layer) {
    return cellPlacement(tile, flips, layer).after(tile.picturePlacement);
}

/// `shape`, which is not turned, under any `placement`. It stays of its kind if it can.
[[nodiscard]] Shape transformed(const Shape& shape, const Affine& placement);

/// Its corners from its `at`, in the order given; round ends get corners too.
[[nodiscard]] Polygon cornersOf(const Shape& shape);

/// A circle, or else a polygon, in the box that is turned by `angle` about its top left.
[[nodiscard]] Shape ellipseIn(const Rect& box, double angle);

/// What a scene can hold of a shape that may be sizeless or cross itself. `flaw` says what was changed.
[[nodiscard]] Shape mended(Shape shape, std::string_view& flaw);

/// Some `shapes` of a tile as the polygons of a tile type: none if they are the whole cell.
[[nodiscard]] std::vector<Polygon> cellPolygons(const SourceTile& tile, std::span<const Shape> shapes, unsigned flips,
                                                const SourceLayer& layer, Notes& notes);

} // namespace graze::core
