#include "formats/common/png.h"

#include <png.h>

namespace graze::core {

std::optional<Vec2> sizeOfPng(std::string_view bytes) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const bool isPng = png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0;
    png_image_free(&image);
    return isPng ? std::optional(Vec2{1.0 * image.width, 1.0 * image.height}) : std::nullopt;
}

} // namespace graze::core
