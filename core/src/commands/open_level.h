#pragma once

#include "commands/console.h"
#include "formats/common/files.h"
#include "formats/level_file.h"

namespace graze::core {

/// Opens a level, and prints its warnings and what an import chose, or why it cannot be opened.
[[nodiscard]] std::optional<LoadedScene> openLevel(const Console& console, const std::filesystem::path& path,
                                                   const ImportOptions& import);

} // namespace graze::core
