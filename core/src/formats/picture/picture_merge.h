#pragma once

#include "formats/import/link.h"
#include "formats/import/source_map.h"

// What the user made of a picture stays with the same part of it when the picture changes.

namespace graze::core {

/// Gives each polygon of `fresh` the id of the one that lay there in `scene`, and the others ids that none has had.
void keepOutlineIds(const Scene& scene, const SourceLink& link, Scene& fresh);

/// Gives the tileset's types in `scene` their new shapes, but for those that were reshaped by hand, and keeps all else.
/// One that has become empty stays while it is painted with. `earlier` is the link that the scene had, if any.
void followTileset(Scene& scene, const std::optional<SourceLink>& earlier, SourceLink& link, const SourceMap& map);

} // namespace graze::core
