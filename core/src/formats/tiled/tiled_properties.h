#pragma once

#include "formats/import/node.h"
#include "formats/import/source_map.h"

namespace graze::core {

/// The class and the properties of a map, a layer, a tile or an object, on top of `traits`.
void readTiledTraits(const Node& node, Traits& traits, bool typeIsClass);

/// JSON before 1.2 keys properties by name.
void readKeyedProperties(const Node& object, Traits& traits);

/// The items of the list `key`, or the `property` elements, of `owner`. They are sorted, with each name once.
[[nodiscard]] std::vector<Property> readTiledProperties(const Node& owner, std::string_view key);

} // namespace graze::core
