#include "formats/tiled/tileset_image.h"

#include "formats/outlines/region.h"
#include "geometry/assert.h"

#include <fmt/format.h>
#include <png.h>

#include <bit>
#include <charconv>

namespace graze::core {
namespace {

std::uint32_t colorOf(const TileType& type) {
    const std::string& own = type.color;
    if (std::uint32_t rgb = 0;
        own.size() == 7 && own[0] == '#' && std::from_chars(&own[1], &own[7], rgb, 16).ptr == &own[7]) {
        return rgb;
    }
    const Surface& surface = type.surface;
    const std::array<std::pair<bool, std::uint32_t>, 6> roles{{{surface.deadly || surface.damage > 0, 0xF08A30},
                                                               {surface.goal, 0x40B868},
                                                               {surface.climbable, 0xC8A060},
                                                               {surface.oneWay, 0xB0A080},
                                                               {surface.speedFactor != 1, 0x4890E0},
                                                               {surface.friction != 1, 0xA0DCF0}}};
    const auto role = std::ranges::find(roles, true, &std::pair<bool, std::uint32_t>::first);
    return role != roles.end() ? role->second : 0x78828F;
}

/// `pixels` are 0xAARRGGBB, in rows of `width`.
Result<std::string> encodePng(std::span<const std::uint32_t> pixels, std::size_t width) {
    GRAZE_ASSERT(width > 0 && pixels.size() % width == 0);
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(width);
    image.height = static_cast<png_uint_32>(pixels.size() / width);
    image.format = std::endian::native == std::endian::little ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
        return failure({}, fmt::format("PNG cannot hold the tileset's image of {}x{} px. Use smaller cells.",
                                       image.width, image.height));
    }
    bytes.resize(size);
    return bytes;
}

} // namespace

Result<std::string> tilesetImage(std::span<const TileType> types, std::size_t columns, std::size_t width,
                                 std::size_t height) {
    constexpr std::uint32_t opaque = 0xFF00'0000;
    const std::size_t rows = (types.size() + columns - 1) / columns;
    const std::size_t stride = columns * width;
    std::vector<std::uint32_t> pixels(stride * rows * height);
    for (std::size_t index = 0; index < types.size(); ++index) {
        const std::vector<Polygon>& polygons = types[index].polygons;
        const std::uint32_t color = opaque | colorOf(types[index]);
        for (std::size_t y = 0; y < height; ++y) {
            for (std::size_t x = 0; x < width; ++x) {
                const Vec2 middle{(static_cast<double>(x) + 0.5) / static_cast<double>(width),
                                  (static_cast<double>(y) + 0.5) / static_cast<double>(height)};
                if (polygons.empty() ||
                    std::ranges::any_of(polygons, [&](const Polygon& own) { return encloses(own, middle); })) {
                    pixels[(index / columns * height + y) * stride + index % columns * width + x] = color;
                }
            }
        }
    }
    return encodePng(pixels, stride);
}

} // namespace graze::core
