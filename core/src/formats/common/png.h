#pragma once

#include "geometry/vec.h"
#include "model/error.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace graze::core {

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";

struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba; ///< Row by row.
};

/// px. Fails on a file that is cut short or damaged, or whose picture is past the limit, without decoding it.
[[nodiscard]] Result<Vec2> checkPng(std::string_view bytes);

/// Of any colour type and bit depth. It is checked first.
[[nodiscard]] Result<Pixels> decodePng(std::string_view bytes);

/// px. Nothing if the bytes are no PNG.
[[nodiscard]] std::optional<Vec2> sizeOfPng(std::string_view bytes);

} // namespace graze::core
