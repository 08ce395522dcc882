#pragma once

#include "formats/import/source_map.h"

#include <set>

// What the lie of a level's tile layers says of them, where no word does.

namespace graze::core {

class Picker;

struct LayerEvidence {
    std::set<const SourceLayer*> ground;         ///< Their cells with no word are solid.
    std::set<const SourceLayer*> thickPlatforms; ///< All that there is to stand on, and too thick to be one-way.
    std::vector<const SourceLayer*> unsure;      ///< Those of `ground` that were taken for want of a better.
    std::vector<const SourceLayer*> likely;      ///< Not taken, but they could well be solid. The likeliest is first.
    bool hasGroundToStandOn = false;
    bool hasFloorToWalkOver = false;

    [[nodiscard]] bool makesSolid(const SourceLayer& layer, bool isPlatform) const {
        return (isPlatform ? thickPlatforms : ground).contains(&layer);
    }
};

/// `picker` has no evidence yet.
[[nodiscard]] LayerEvidence weighEvidence(const SourceMap& map, const Picker& picker);

/// A few thousand of the filled cells at most, from all over the grid.
[[nodiscard]] std::vector<Cell> sampleOf(const TileGrid& cells);

} // namespace graze::core
