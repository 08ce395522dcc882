#pragma once

#include "formats/import/source_map.h"
#include "model/scene.h"

// Reads back the fields that an export wrote as properties. Shapes are taken from the map, where they may have been
// edited since; a property only restores what Tiled's shapes cannot say exactly. These throw a `ReadError`.

namespace graze::core {

/// Whether the property of that name holds JSON as text, since Tiled has no lists.
[[nodiscard]] bool isJsonProperty(std::string_view name);

/// Whether Graze wrote this tile or object, and nobody added it since.
[[nodiscard]] inline bool hasFields(const Traits& traits) {
    return traits.find("solid") != nullptr;
}

/// The name, the world, takes and breakpoints.
[[nodiscard]] Scene exportedScene(const SourceMap& map);
void restoreLayer(const Traits& traits, Layer& layer);
void restoreObject(const Traits& traits, Object& object);

/// `polygons` are those of its shapes.
[[nodiscard]] TileType exportedTileType(const Traits& traits, std::vector<Polygon> polygons);

void appendValue(std::string& json, const Property& property);

/// As a JSON object; nothing if there are none.
[[nodiscard]] RawJson jsonOf(std::span<const Property> properties);

} // namespace graze::core
