#include "formats/common/png.h"

#include <fmt/format.h>
#include <png.h>
#include <zlib.h>

namespace graze::core {

namespace {

tl::unexpected<Problem> damagedPng(std::string place, std::string_view what) {
    return failure(std::move(place), fmt::format("the PNG is damaged: {}. Save it again, or restore a copy.", what));
}

/// The bytes of its compressed pixels, if every chunk is whole and has the right checksum.
Result<std::size_t> checkChunks(std::string_view bytes) {
    constexpr std::size_t frame = 12; // bytes round a chunk's data: its length, its type and its checksum
    const auto* data = reinterpret_cast<const png_byte*>(bytes.data());
    std::size_t compressed = 0;
    for (std::size_t at = pngSignature.size();;) {
        const std::size_t size = bytes.size() - at >= frame ? png_get_uint_32(data + at) : 0;
        if (bytes.size() - at < frame + size) {
            return damagedPng(fmt::format("byte {}", bytes.size()), "it is cut short");
        }
        const std::string_view type = bytes.substr(at + 4, 4);
        const bool isNeeded = type.front() < 'a';
        if (isNeeded && crc32_z(0, data + at + 4, size + 4) != png_get_uint_32(data + at + 8 + size)) {
            return damagedPng(fmt::format("byte {}", at), "a chunk does not fit its checksum");
        }
        if (type == "IEND") {
            return compressed;
        }
        compressed += type == "IDAT" ? size : 0;
        at += frame + size;
    }
}

} // namespace

Result<Vec2> checkPng(std::string_view bytes) {
    constexpr double longestSide = 16'384; // px
    constexpr double mostPixels = 8192 * 8192;
    constexpr double mostPixelsInAByte = 8 * 1032; // One bit each, at the best that deflate can do.
    if (!bytes.starts_with(pngSignature)) {
        return failure({}, "this is no PNG, whatever its name says. Save the picture as one in a paint program.");
    }
    return checkChunks(bytes).and_then([&](std::size_t compressed) -> Result<Vec2> {
        const auto* header = reinterpret_cast<const png_byte*>(bytes.data()) + pngSignature.size();
        if (bytes.size() < 33 || bytes.substr(12, 4) != "IHDR") {
            return damagedPng("byte 8", "it has no header");
        }
        const Vec2 size{1.0 * png_get_uint_32(header + 8), 1.0 * png_get_uint_32(header + 12)};
        if (std::max(size.x, size.y) > longestSide || size.x * size.y > mostPixels) {
            return failure({}, fmt::format("the PNG has {}x{} px, past the limit of 16,384 a side and 8192x8192 in "
                                           "all. Scale it down, or split it.",
                                           size.x, size.y));
        }
        if (size.x * size.y > mostPixelsInAByte * static_cast<double>(compressed) || !sizeOfPng(bytes)) {
            return damagedPng({}, "its header does not fit its data");
        }
        return size;
    });
}

Result<Pixels> decodePng(std::string_view bytes) {
    return checkPng(bytes).and_then([&](Vec2 size) -> Result<Pixels> {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        Pixels pixels{static_cast<int>(size.x), static_cast<int>(size.y),
                      std::vector<std::uint8_t>(static_cast<std::size_t>(4 * size.x * size.y))};
        const bool hasBegun = png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0;
        image.format = PNG_FORMAT_RGBA;
        image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; // As paint programs write it.
        if (!hasBegun || png_image_finish_read(&image, nullptr, pixels.rgba.data(), 0, nullptr) == 0) {
            return damagedPng({}, image.message);
        }
        return pixels;
    });
}

std::optional<Vec2> sizeOfPng(std::string_view bytes) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const bool isPng = png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0;
    png_image_free(&image);
    return isPng ? std::optional(Vec2{1.0 * image.width, 1.0 * image.height}) : std::nullopt;
}

} // namespace graze::core
