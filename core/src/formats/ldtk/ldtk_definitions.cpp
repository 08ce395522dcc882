#include "formats/ldtk/ldtk_definitions.h"

#include "formats/common/encoding.h"

namespace graze::core {
namespace {

std::map<std::int64_t, LdtkDefinitions::Value> intGridValuesOf(const Node& layer) {
    std::map<std::int64_t, std::vector<std::string>> groups;
    layer.forEach("intGridValuesGroups", [&](const Node& group) {
        if (std::string name = group.text("identifier"); !name.empty()) {
            groups[uidOf(group, "uid")] = {std::move(name)};
        }
    });
    std::map<std::int64_t, LdtkDefinitions::Value> values;
    double position = 0;
    layer.forEach("intGridValues", [&](const Node& value) {
        values[value.whole("value", ++position, 0, mostLdtkId)] = {value.text("identifier"),
                                                                   groups[uidOf(value, "groupUid")]};
    });
    return values;
}

} // namespace

std::vector<std::string> tagsOf(const Node& node, std::string_view key) {
    std::vector<std::string> tags;
    node.forEach(key, [&](const Node& tag) { tags.push_back(validUtf8(tag.content())); });
    return tags;
}

void LdtkDefinitions::read(const Node& defs) {
    defs.forEach("layers", [&](const Node& node) {
        LayerKind& layer = layers[uidOf(node, "uid")];
        layer.name = node.text("identifier");
        layer.hasParallax = node.number("parallaxFactorX", 0) != 0 || node.number("parallaxFactorY", 0) != 0;
        // Old files give layers of every type a value.
        if (const std::string type = node.text("__type");
            type != "Entities" && type != "Tiles" && type != "AutoLayer") {
            layer.values = intGridValuesOf(node);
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
        entities.emplace(uidOf(node, "uid"), Entity{node.text("identifier"), tagsOf(node, "tags"), node});
    });
}

} // namespace graze::core
