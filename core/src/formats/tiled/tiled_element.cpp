#include "formats/tiled/tiled_element.h"

#include "formats/common/json_writer.h"
#include "formats/import/exported.h"
#include "model/motion_type.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace graze::core {
namespace {

bool isFlag(const Property& property) {
    return !property.isText && (property.text == "true" || property.text == "false");
}

const char* typeOf(const Property& property) {
    return property.isText ? "string" : (isFlag(property) ? "bool" : "float");
}

std::string rowsOf(const TiledElement& element) {
    std::string text;
    for (std::size_t i = 0; i < element.gids.size(); ++i) {
        text += i > 0 ? "," : "";
        text += i % element.width == 0 ? "\n" : "";
        text += std::to_string(element.gids[i]);
    }
    return text + "\n";
}

class XmlWriter {
public:
    std::optional<std::string> unwritable;

    void write(const TiledElement& element, pugi::xml_node parent) {
        pugi::xml_node node = parent.append_child(std::string(element.tag).c_str());
        for (const Property& attribute : element.attributes) {
            if (attribute.name != "startx" && attribute.name != "starty") { // Only JSON has these.
                set(node, attribute.name, isFlag(attribute) ? (attribute.text == "true" ? "1" : "0") : attribute.text);
            }
        }
        if (!element.points.empty()) {
            std::string points;
            for (const Vec2 point : element.points) {
                points += fmt::format("{}{},{}", points.empty() ? "" : " ", numberText(point.x), numberText(point.y));
            }
            set(node, "points", points);
        }
        pugi::xml_node list = element.properties.empty() ? pugi::xml_node() : node.append_child("properties");
        for (const Property& property : element.properties) {
            const pugi::xml_node own = list.append_child("property");
            set(own, "name", property.name);
            set(own, "type", typeOf(property));
            set(own, "value", property.text);
        }
        if (element.tag == "layer") {
            node = node.append_child("data");
            set(node, "encoding", "csv");
        }
        if (!element.gids.empty()) {
            node.text().set(rowsOf(element).c_str());
        }
        for (const TiledElement& child : element.children) {
            write(child, node);
        }
    }

private:
    void set(pugi::xml_node node, const std::string& key, const std::string& value) {
        if (!fitsXml(value)) {
            unwritable = value;
        }
        node.append_attribute(key.c_str()).set_value(value.c_str());
    }
};

/// The JSON list that holds such children, or nothing if they are written otherwise.
std::string_view listFor(const TiledElement& parent, const TiledElement& child) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> lists{{{"tileset", "tilesets"},
                                                                                  {"layer", "layers"},
                                                                                  {"objectgroup", "layers"},
                                                                                  {"tile", "tiles"},
                                                                                  {"object", "objects"},
                                                                                  {"chunk", "chunks"}}};
    const auto found = std::ranges::find(lists, child.tag, &std::pair<std::string_view, std::string_view>::first);
    return found == lists.end() || parent.tag == "tile" ? "" : found->second;
}

void writeJson(const TiledElement& element, std::string& out, std::size_t indent);

/// An image, a shape, or a tile's shapes.
void addSingle(JsonScope& json, const TiledElement& child) {
    if (child.tag == "image") {
        for (const Property& attribute : child.attributes) {
            appendValue(json.key(attribute.name == "source" ? "image" : "image" + attribute.name), attribute);
        }
    } else if (child.tag == "objectgroup") {
        writeJson(child, json.key(child.tag), 0);
    } else if (child.points.empty()) {
        json.add(child.tag, true);
    } else {
        JsonScope list(json.key(child.tag), "[]");
        for (const Vec2 point : child.points) {
            JsonScope pair(list.item(), "{}");
            pair.add("x", point.x);
            pair.add("y", point.y);
        }
    }
}

void writeJson(const TiledElement& element, std::string& out, std::size_t indent) {
    indent = element.tag == "object" || element.tag == "tile" ? 0 : indent;
    const std::size_t inner = indent > 0 ? indent + 2 : 0;
    JsonScope json(out, "{}", indent);
    if (element.tag == "map" || element.tag == "layer" || element.tag == "objectgroup") {
        json.add("type", element.tag == "layer" ? "tilelayer" : element.tag);
    }
    for (const Property& attribute : element.attributes) {
        appendValue(json.key(attribute.name), attribute);
    }
    if (!element.properties.empty()) {
        JsonScope list(json.key("properties"), "[]", inner);
        for (const Property& property : element.properties) {
            JsonScope own(list.item(), "{}");
            own.add("name", property.name);
            own.add("type", std::string_view(typeOf(property)));
            appendValue(own.key("value"), property);
        }
    }
    if (!element.gids.empty()) {
        json.key("data").append("[").append(rowsOf(element)).append("]");
    }
    for (const TiledElement& child : element.children) {
        if (listFor(element, child).empty()) {
            addSingle(json, child);
        }
    }
    for (const std::string_view key : {"tilesets", "layers", "tiles", "objects", "chunks"}) {
        const auto belongs = [&](const TiledElement& child) { return listFor(element, child) == key; };
        const bool isOwed = (key == "layers" && element.tag == "map") ||
                            (key == "objects" && element.tag == "objectgroup") ||
                            (key == "chunks" && element.tag == "layer" && element.gids.empty());
        if (isOwed || std::ranges::any_of(element.children, belongs)) {
            JsonScope list(json.key(key), "[]", inner);
            for (const TiledElement& child : element.children) {
                if (belongs(child)) {
                    writeJson(child, list.item(), inner > 0 ? inner + 2 : 0);
                }
            }
        }
    }
}

} // namespace

TiledElement& TiledElement::number(std::string key, double value) {
    attributes.push_back({std::move(key), numberText(value), false});
    return *this;
}

TiledElement& TiledElement::text(std::string key, std::string value) {
    attributes.push_back({std::move(key), std::move(value), true});
    return *this;
}

TiledElement& TiledElement::flag(std::string key, bool value) {
    attributes.push_back({std::move(key), value ? "true" : "false", false});
    return *this;
}

Result<std::string> asXml(const TiledElement& map) {
    pugi::xml_document document;
    XmlWriter writer;
    writer.write(map, document);
    if (writer.unwritable) {
        return failure({}, fmt::format("XML cannot hold a character in {}. Remove it, or export as .tmj.",
                                       inQuotes(*writer.unwritable)));
    }
    std::ostringstream out;
    out << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
    document.save(out, " ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return out.str();
}

std::string asJson(const TiledElement& map) {
    std::string out;
    writeJson(map, out, 2);
    return out + '\n';
}

} // namespace graze::core
