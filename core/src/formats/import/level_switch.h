#pragma once

#include "formats/import/importer.h"
#include "formats/import/link.h"

// A scene that goes from one level of a project to another. Its player goes along, and each level keeps its own edits
// and additions.

namespace graze::core {

/// Readies `scene` and `link` for the merge of `fresh`. `earlier` is the link that the scene has.
[[nodiscard]] Result<void> switchLevel(Scene& scene, const SourceLink& earlier, SourceLink& link,
                                       const LoadedScene& fresh);

/// The index of the first player that is `imported`, or that is not.
[[nodiscard]] std::optional<int> firstPlayerIn(const Scene& scene, bool imported);

/// Puts the scene's own player on `feet`, or else adds one: as `report` chose it, and as the last player was tuned.
void placePlayer(Scene& scene, const ImportReport& report, Vec2 feet);

/// For new rules by which the object `before` is no player any more: its tuning goes to the one that is.
void passOnTuning(SourceLink& link, const std::string& before, const LoadedScene& fresh);

} // namespace graze::core
