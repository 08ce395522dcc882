#pragma once

#include "formats/import/roles.h"

// What the words in a source's names, classes and properties say that a thing is. `version` is that of the guess.

namespace graze::core {

/// Nothing if no word is known; `Role::None` for art, and for what says that it does not collide.
using Verdict = std::optional<Role>;

/// By the words of the tile or object and of its layer.
[[nodiscard]] Verdict verdictOnWhole(const Pickable& item, int version);

/// By those of its collision shape too.
[[nodiscard]] Verdict verdictOn(const Pickable& item, const ShapeWords& words, int version);

/// Whether its shape says that it does not collide.
[[nodiscard]] bool isSensor(const Pickable& item, int version);

[[nodiscard]] ShapeWords shapeWordsOf(const SourceTile& tile, int version);

/// By the words of an object alone.
[[nodiscard]] Verdict verdictOnItself(const Pickable& item);

[[nodiscard]] bool isArtLayer(const SourceLayer& layer, int version);

} // namespace graze::core
