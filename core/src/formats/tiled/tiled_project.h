#pragma once

#include "formats/import/node.h"
#include "formats/import/source_map.h"

namespace graze::core {

/// Gives all in `map` that has a class the defaults of that class, which Tiled keeps in the project alone. The project
/// is the nearest in the folders above the file of `root`.
void addClassDefaults(const Node& root, SourceMap& map);

} // namespace graze::core
