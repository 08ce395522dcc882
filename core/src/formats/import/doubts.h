#pragma once

#include "formats/import/importer.h"

// Where an import may well be wrong, it says so.

namespace graze::core {

class Level;

/// That nothing is solid, with what a rule could pick.
[[nodiscard]] std::optional<Problem> checkSolids(const SourceMap& map, const Picker& picker);

/// What the guess is unsure of, each with the likeliest rules. `level` has the still things of `scene`.
[[nodiscard]] std::vector<Problem> doubtsAbout(const ImportReport& report, const Picker& picker, const Scene& scene,
                                               const Level& level);

/// Warns of a player that is too wide for a ladder's shaft.
void checkLadders(const Level& level, const ImportReport& report, Notes& notes);

} // namespace graze::core
