#pragma once

#include "canvas/painting/looks.h"
#include "level/tile_set.h"

#include <array>

namespace graze::ui {

inline constexpr double smallestPatternCell = 12; // screen px

/// How one tile type is drawn. A wall is outlined as one shape: an edge against a neighbour's solid side is left out.
struct TileLook {
    TileLook(const TileSet::Tile& tile, Vec2 cell);

    Look look;
    bool outlined = false;
    std::array<bool, 4> covers{}; ///< By `Side`: it is solid along all of it.
};

/// The side of a cell that an edge runs along, as a `Side`'s number, or -1.
[[nodiscard]] int sideUnder(Vec2 from, Vec2 to, Vec2 cell);

} // namespace graze::ui
