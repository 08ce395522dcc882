#include "formats/tiled/tiled_properties.h"

#include "formats/common/encoding.h"
#include "formats/common/json_writer.h"
#include "formats/import/exported.h"

namespace graze::core {
namespace {

/// With the defaults of their classes, they must still fit into a scene.
constexpr int deepestProperty = 32;

Property plainProperty(std::string_view text, std::string_view type) {
    const std::optional<double> number = parseNumber(text);
    const bool isTrue = equalsIgnoringCase(trimmed(text), "true") || (number == 1 && type != "object");
    const bool isFalse = equalsIgnoringCase(trimmed(text), "false") || (number == 0 && type != "object");
    if (type == "bool") {
        return {{}, isTrue ? "true" : "false", false, isTrue, !isTrue};
    }
    if ((type == "int" || type == "float" || type == "object") && number && std::isfinite(*number)) {
        return {{}, numberText(*number), false, isTrue, isFalse};
    }
    return {{}, validUtf8(text), true, isTrue, isFalse};
}

Property classProperty(std::vector<Property> members) {
    return {.isText = false, .isClass = true, .members = std::move(members)};
}

Property listProperty(std::span<const Property> items) {
    std::string text;
    {
        JsonScope list(text, "[]");
        for (const Property& item : items) {
            appendValue(list.item(), item);
        }
    }
    return {.text = std::move(text), .isText = false};
}

int deeper(const Node& node, int depth) {
    if (depth >= deepestProperty) {
        node.fail("properties are nested past the limit of 32. Flatten them.");
    }
    return depth + 1;
}

Property typedProperty(const Node& entry, int depth);
Property jsonProperty(const Node& value, std::string_view type, int depth);

std::vector<Property> listedProperties(const Node& owner, std::string_view key, int depth) {
    std::vector<Property> listed;
    owner.forEach("property", key, [&](const Node& entry) {
        if (entry.isXml() || entry.child("value")) {
            listed.emplace_back(typedProperty(entry, depth)).name = entry.text("name");
        }
    });
    std::vector<Property> sorted;
    overlay(sorted, std::move(listed));
    return sorted;
}

std::vector<Property> keyedProperties(const Node& object, int depth) {
    std::vector<Property> keyed;
    object.forMembers([&](std::string_view key, const Node& value) {
        keyed.emplace_back(jsonProperty(value, {}, depth)).name = key;
    });
    std::vector<Property> sorted;
    overlay(sorted, std::move(keyed));
    return sorted;
}

Property jsonProperty(const Node& value, std::string_view type, int depth) {
    switch (value.json()->type()) {
    case JsonType::Boolean: return plainProperty(value.content(), "bool");
    case JsonType::Number: return plainProperty(value.content(), type == "object" ? type : "float");
    case JsonType::String: return plainProperty(value.content(), type);
    case JsonType::Object: return classProperty(keyedProperties(value, deeper(value, depth)));
    case JsonType::Null: return {.text = "null", .isText = false};
    case JsonType::Array: break;
    }
    std::vector<Property> items;
    value.forItems([&](const Node& item) {
        const bool isTyped = item.child("value") && item.child("type") && item.child("type")->isJson(JsonType::String);
        const int inner = deeper(item, depth);
        items.push_back(isTyped ? typedProperty(item, inner) : jsonProperty(item, {}, inner));
    });
    return listProperty(items);
}

Property xmlProperty(const Node& entry, std::string_view type, int depth) {
    if (type == "class") {
        const std::optional<Node> members = entry.child("properties");
        return classProperty(members ? listedProperties(*members, {}, deeper(entry, depth)) : std::vector<Property>());
    }
    if (type == "list") {
        std::vector<Property> items;
        entry.forEach("item", [&](const Node& item) { items.push_back(typedProperty(item, deeper(item, depth))); });
        return listProperty(items);
    }
    return plainProperty(entry.raw("value").value_or(entry.raw("default").value_or(entry.content())), type);
}

/// A property, an item of a list, or a member of a class's definition.
Property typedProperty(const Node& entry, int depth) {
    const std::string_view type = entry.raw("type").value_or("");
    Property property =
        entry.isXml() ? xmlProperty(entry, type, depth) : jsonProperty(*entry.child("value"), type, depth);
    if (property.isClass) {
        property.className = entry.text("propertytype");
    }
    return property;
}

} // namespace

void readTiledTraits(const Node& node, Traits& traits, bool typeIsClass) {
    std::string name = node.text("class");
    if (name.empty() && typeIsClass) {
        name = node.text("type");
    }
    if (!name.empty()) {
        traits.classes = {std::move(name)};
    }
    if (const std::optional<Node> properties = node.child("properties")) {
        traits.add(properties->isJson(JsonType::Object)
                       ? keyedProperties(*properties, 0)
                       : readTiledProperties(node.isXml() ? *properties : node, "properties"));
    }
}

void readKeyedProperties(const Node& object, Traits& traits) {
    traits.add(keyedProperties(object, 0));
}

std::vector<Property> readTiledProperties(const Node& owner, std::string_view key) {
    return listedProperties(owner, key, 0);
}

} // namespace graze::core
