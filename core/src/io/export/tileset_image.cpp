#include "io/export/tileset_image.h"

#include <zlib.h>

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

bool covers(const Polygon& polygon, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 a = polygon[i];
        const Vec2 b = polygon[(i + 1) % polygon.size()];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) {
            inside = !inside;
        }
    }
    return inside;
}

std::string bigEndian(std::size_t value) {
    return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U), static_cast<char>(value >> 8U),
            static_cast<char>(value)};
}

std::string pngChunk(const char* kind, const std::string& data) {
    const std::string body = kind + data;
    return bigEndian(data.size()) + body +
           bigEndian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), static_cast<uInt>(body.size())));
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                 static_cast<uLong>(bytes.size())) != Z_OK) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

} // namespace

std::string tilesetImage(std::span<const TileType> types, std::size_t columns, std::size_t width, std::size_t height) {
    const std::size_t lines = (types.size() + columns - 1) / columns * height;
    const std::size_t stride = 1 + 4 * columns * width; // Each line starts with its filter: none.
    std::string pixels(stride * lines, '\0');
    for (std::size_t index = 0; index < types.size(); ++index) {
        const std::vector<Polygon>& polygons = types[index].polygons;
        const std::string rgba = bigEndian(colorOf(types[index]) << 8U | 0xFFU);
        for (std::size_t y = 0; y < height; ++y) {
            for (std::size_t x = 0; x < width; ++x) {
                const Vec2 middle{(static_cast<double>(x) + 0.5) / static_cast<double>(width),
                                  (static_cast<double>(y) + 0.5) / static_cast<double>(height)};
                if (polygons.empty() ||
                    std::ranges::any_of(polygons, [&](const Polygon& own) { return covers(own, middle); })) {
                    pixels.replace((index / columns * height + y) * stride + 1 + 4 * (index % columns * width + x), 4,
                                   rgba);
                }
            }
        }
    }
    const std::string eightBitRgba{8, 6, 0, 0, 0};
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", bigEndian(columns * width) + bigEndian(lines) + eightBitRgba) +
           pngChunk("IDAT", deflated(pixels)) + pngChunk("IEND", {});
}

} // namespace graze::core
