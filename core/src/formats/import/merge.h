#pragma once

#include "formats/common/byte_source.h"
#include "formats/graze/scene_file.h"
#include "formats/import/link.h"
#include "model/progress.h"

namespace graze::core {

/// `scene` with the imported layers, objects, tile types and bounds of `fresh` in place of its own, the overrides of
/// `link` applied, and all else kept. The warnings and the report of `fresh` are passed on.
[[nodiscard]] Result<LoadedScene> mergeImport(const Scene& scene, const SourceLink& link, LoadedScene fresh);

/// The import that `link` asks for, not yet merged.
[[nodiscard]] Result<LoadedScene> importSource(const Scene& scene, const SourceLink& link, const Progress& progress,
                                               const ByteSource& source = diskFiles());

} // namespace graze::core
