#pragma once

#include "formats/import/import_request.h"
#include "formats/import/node.h"

namespace graze::core {

[[nodiscard]] bool isTiledWorld(const Node& root);

/// One of its maps, or all of them laid out. Throws a `ReadError`.
[[nodiscard]] SourceMap readTiledWorld(const SourceFile& file, const ImportRequest& request);

} // namespace graze::core
