#pragma once

#include "formats/format.h"

namespace graze::core {

class SourceFile;

/// A map, or a world of several.
[[nodiscard]] SourceMap readTiled(InputFile& input, const ImportRequest& request);

[[nodiscard]] SourceMap readTiledMap(const SourceFile& file, const Progress& progress);

} // namespace graze::core
