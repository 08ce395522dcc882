#pragma once

#include "geometry/vec.h"

#include <optional>
#include <string_view>

namespace graze::core {

/// px. Nothing if the bytes are no PNG.
[[nodiscard]] std::optional<Vec2> sizeOfPng(std::string_view bytes);

} // namespace graze::core
