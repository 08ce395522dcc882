#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>

// Writes PNG files by hand, so that every colour type and every fault can be had.

namespace graze::testing {

inline std::string bigEndian(std::uint64_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

inline std::string pngChunk(const std::string& type, const std::string& data) {
    const std::string both = type + data;
    return bigEndian(data.size()) + both +
           bigEndian(crc32(0, reinterpret_cast<const Bytef*>(both.data()), static_cast<uInt>(both.size())));
}

struct PngKind {
    int colourType = 4;
    int depth = 8;
    std::string chunks = {}; ///< Those before the pixels.
};

/// `rows` begin with their filter's byte.
inline std::string pngOfRows(int width, int height, const std::string& rows, const PngKind& kind = {}) {
    uLongf size = compressBound(rows.size());
    std::string packed(size, 0);
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    packed.resize(size);
    const std::string header = bigEndian(static_cast<std::uint64_t>(width)) +
                               bigEndian(static_cast<std::uint64_t>(height)) +
                               std::string{static_cast<char>(kind.depth), static_cast<char>(kind.colourType), 0, 0, 0};
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + kind.chunks + pngChunk("IDAT", packed) +
           pngChunk("IEND", {});
}

/// Grey, and opaque where `isOpaque(x, y)`.
template <class Test>
std::string pngOf(int width, int height, Test isOpaque) {
    std::string rows;
    for (int y = 0; y < height; ++y) {
        rows += '\0';
        for (int x = 0; x < width; ++x) {
            rows += '\x60';
            rows += isOpaque(x, y) ? '\xFF' : '\0';
        }
    }
    return pngOfRows(width, height, rows);
}

/// Three tiles of 16 px: a block, an empty one, and a slope that rises to the right.
inline std::string tilesPng() {
    return pngOf(48, 16, [](int x, int y) { return x < 16 || (x >= 32 && x - 32 + y >= 15); });
}

} // namespace graze::testing
