#pragma once

#include "formats/format.h"

namespace graze::core {

/// Bodies and areas with the scene's merged shapes, for Godot 3 or 4.
[[nodiscard]] Result<std::string> writeGodot(const WriteRequest& request, const Progress& progress);

} // namespace graze::core
