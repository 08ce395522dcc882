#include "formats/ldtk/ldtk_definitions.h"

namespace graze::core {

void LdtkDefinitions::read(const Node& defs) {
    defs.forEach("layers", [&](const Node& node) {
        LayerKind& layer = layers[uidOf(node, "uid")];
        layer.name = node.text("identifier");
        layer.hasParallax = node.number("parallaxFactorX", 0) != 0 || node.number("parallaxFactorY", 0) != 0;
        double position = 0;
        // Old files give layers of every type a value.
        if (const std::string type = node.text("__type");
            type != "Entities" && type != "Tiles" && type != "AutoLayer") {
            node.forEach("intGridValues", [&](const Node& value) {
                layer.values[value.whole("value", ++position, 0, mostLdtkId)] = value.text("identifier");
            });
        }
    });
    defs.forEach("tilesets", [&](const Node& node) {
        Tileset& tileset = tilesets[uidOf(node, "uid")];
        tileset.image = node.text("relPath");
        tileset.grid = node.number("tileGridSize", 0, Quantity::Distance);
        node.forEach("enumTags", [&](const Node& tag) {
            tag.forEach("tileIds", [&](const Node& id) {
                const double number = parseNumber(id.content()).value_or(-1);
                if (number >= 0 && number <= mostLdtkId) {
                    tileset.tags[static_cast<std::int64_t>(number)].push_back(tag.text("enumValueId"));
                }
            });
        });
    });
    defs.forEach("entities", [&](const Node& node) {
        entities.emplace(uidOf(node, "uid"), std::pair(node.text("identifier"), node));
    });
}

} // namespace graze::core
