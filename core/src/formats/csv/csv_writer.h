#pragma once

#include "formats/format.h"

namespace graze::core {

/// Writes one layer. Returns what the numbers stand for, and what is left out.
[[nodiscard]] Result<std::string> writeCsv(const WriteRequest& request, const Progress& progress);

} // namespace graze::core
