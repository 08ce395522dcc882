#pragma once

#include "formats/import/source_map.h"

namespace graze::core {

/// A part of a Tiled map, by its XML tag, that can be written as XML or as JSON.
struct TiledElement {
    std::string_view tag;
    std::vector<Property> attributes;
    std::vector<Property> properties;
    std::vector<TiledElement> children;
    std::vector<Vec2> points;        ///< Of a polygon or a polyline.
    std::vector<std::uint32_t> gids; ///< Of a tile layer or a chunk.
    std::size_t width = 0;           ///< Of a row of `gids`.

    TiledElement& add(std::string_view childTag) { return children.emplace_back(TiledElement{childTag}); }
    TiledElement& number(std::string key, double value);
    TiledElement& text(std::string key, std::string value);
    TiledElement& flag(std::string key, bool value);
};

/// Fails on text that XML cannot hold.
[[nodiscard]] Result<std::string> asXml(const TiledElement& map);
[[nodiscard]] std::string asJson(const TiledElement& map);

} // namespace graze::core
