#pragma once

#include "common/glue.h"
#include "model/scene.h"

#include <functional>

namespace graze::ui {

enum class Flip : std::uint8_t { Horizontal, Vertical };

/// A block of cells to paint again and again. Its top left is cell 0, 0.
struct Stamp {
    TileGrid cells;
    Cell size{0, 0};

    static Stamp takenFrom(const TileGrid& grid, const CellRange& range);

    /// Its empty cells erase nothing.
    void printOn(TileGrid& grid, Cell topLeft) const;

    /// With each glyph changed for what `change` gives, which is asked once for each.
    [[nodiscard]] Stamp translated(const std::function<Glyph(Glyph)>& change) const;

    /// Mirrored, with each slope or spike changed for its mirror image where the scene has one.
    [[nodiscard]] Stamp flipped(const Scene& scene, Flip flip) const;
};

/// For a type from a tileset's picture that has no mirror image yet. Any other is left as it is.
void addMirroredTile(Scene& scene, Glyph glyph, Flip flip);

/// The type that is `glyph`'s mirror image and otherwise like it, or `glyph` if there is none.
[[nodiscard]] Glyph mirroredGlyph(const Scene& scene, Glyph glyph, Flip flip);

/// Whether a tile type's mirror image has another shape, which no type has.
[[nodiscard]] bool lacksMirror(const Scene& scene, Glyph glyph, Flip flip);

} // namespace graze::ui
