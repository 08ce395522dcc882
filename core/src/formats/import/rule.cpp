#include "formats/import/rule.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "query/query.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

constexpr auto selectorHeads =
    std::to_array<std::string_view>({"layer", "property", "class", "tag", "name", "value", "tile", "shapes"});

Pattern patternOf(std::string_view text) {
    Pattern pattern{{""}};
    for (const char letter : text) {
        if (letter == '*') {
            pattern.parts.emplace_back();
        } else {
            pattern.parts.back() += letter;
        }
    }
    return pattern;
}

/// By its name, with as many of its groups before it as one likes.
bool isNamed(const SourceLayer& layer, const Pattern& pattern) {
    std::string name;
    for (auto label = layer.labels.rbegin(); label != layer.labels.rend(); ++label) {
        name = label == layer.labels.rbegin() ? label->name : label->name + "/" + name;
        if (pattern.matches(name)) {
            return true;
        }
    }
    return !layer.level.empty() && pattern.matches(layer.level + "/" + name);
}

std::optional<std::pair<double, double>> numbersOf(std::string_view text) {
    const std::size_t dash = text.find('-', 1);
    const std::optional<double> first = parseNumber(text.substr(0, dash));
    const std::optional<double> last = dash == std::string_view::npos ? first : parseNumber(text.substr(dash + 1));
    return first && last ? std::optional(std::pair(*first, *last)) : std::nullopt;
}

/// By its own name at any depth, or by a path such as "body.solid".
bool hasTrue(std::span<const Property> properties, std::string_view name) {
    return std::ranges::any_of(properties, [&](const Property& own) {
        const bool leads = own.isClass && name.starts_with(own.name + ".");
        return (own.isTrue && own.name == name) || hasTrue(own.members, name) ||
               (leads && hasTrue(own.members, name.substr(own.name.size() + 1)));
    });
}

/// Of "X,Y" or "X,Y-X,Y". Empty if it is neither.
Box cornersIn(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ",-");
    Box box;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
        const std::optional<double> x = parseNumber(parts[i]);
        const std::optional<double> y = parseNumber(parts[i + 1]);
        if (!x || !y) {
            return {};
        }
        box = box.joined(Box::at({*x, *y}));
    }
    return parts.size() == 2 || parts.size() == 4 ? box : Box{};
}

std::string nameOfImage(const SourceImage& image) {
    return validUtf8(pathText(image.path.filename()));
}

bool picksByValue(const Rule& rule, const Pickable& item) {
    const SourceTile* tile = item.tile;
    if (tile == nullptr || !tile->value) {
        return false;
    }
    if (tile->kind == SourceTile::Kind::IntGridValue && rule.name == valueInLayer(item)) {
        return true;
    }
    if (const auto value = static_cast<double>(*tile->value); rule.numbers) {
        return rule.numbers->first <= value && value <= rule.numbers->second;
    }
    return !rule.name.empty() &&
           (tile->valueName == rule.name || std::ranges::count(tile->traits.groups, rule.name) > 0);
}

bool picksByPicture(const Rule& rule, const SourceMap& map, const Picture& picture) {
    return picture.image >= 0 && rule.corners.contains(Box::at(picture.part.at)) &&
           nameOfImage(map.images[static_cast<std::size_t>(picture.image)]) == rule.name;
}

} // namespace

Result<Rule> parseRule(const std::string& text) {
    const std::string place = "rule " + inQuotes(text);
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos) {
        return failure(place, "it has no role. Write SELECTOR=ROLE, such as layer:Walls=solid.");
    }
    std::string word = text.substr(equals + 1);
    std::ranges::replace(word, '_', '-');
    const std::optional<Role> role = parseKeyword<Role>(word);
    if (!role) {
        return failure(place,
                       fmt::format("the role {} is unknown. Did you mean \"{}\"? Use one of: {}.", inQuotes(word),
                                   nearestWord(word, Keywords<Role>::words), fmt::join(Keywords<Role>::words, ", ")));
    }
    const std::string_view selector = std::string_view(text).substr(0, equals);
    const std::size_t colon = selector.find(':');
    const std::string_view head = trimmed(selector.substr(0, colon));
    const auto kind =
        std::ranges::find_if(selectorHeads, [&](std::string_view own) { return equalsIgnoringCase(own, head); });
    if (kind == selectorHeads.end() || (*kind == "shapes") != (colon == std::string_view::npos)) {
        return failure(
            place,
            fmt::format("the selector {} is unknown. Use layer:NAME, property:NAME, class:NAME, tag:NAME, name:NAME, "
                        "value:NAME, value:3, value:1-59, tile:IMAGE@X,Y or shapes.",
                        inQuotes(selector)));
    }
    const std::string name(colon == std::string_view::npos ? "" : selector.substr(colon + 1));
    Rule rule{static_cast<Rule::Kind>(kind - selectorHeads.begin()), name, numbersOf(name), {}, *role, text};
    if (rule.kind == Rule::Kind::Tile) {
        const std::size_t at = name.rfind('@');
        rule.name = name.substr(0, at);
        rule.corners = at == std::string::npos ? Box{} : cornersIn(std::string_view(name).substr(at + 1));
        if (rule.corners.empty()) {
            return failure(place, "it does not say where the tiles lie in the image. Write their corners in px, as in "
                                  "tile:cave.png@32,0 or tile:cave.png@0,0-48,16.");
        }
    }
    return rule;
}

bool Rule::picks(const SourceMap& map, const Pickable& item) const {
    if (item.layer.isSkin && kind != Kind::Class && kind != Kind::Tile) {
        return false;
    }
    const auto anyTraits = [&](const auto& test) {
        return std::ranges::any_of(item.allTraits(), [&](const Traits* traits) { return test(*traits); });
    };
    const auto isAmong = [&](std::span<const std::string> names) { return std::ranges::count(names, name) > 0; };
    switch (kind) {
    case Kind::Layer: return isNamed(item.layer, patternOf(name));
    case Kind::Property: return anyTraits([&](const Traits& traits) { return hasTrue(traits.properties, name); });
    case Kind::Class:
        return anyTraits([&](const Traits& traits) { return isAmong(traits.classes) || isAmong(traits.groups); });
    case Kind::Tag: return anyTraits([&](const Traits& traits) { return isAmong(traits.groups); });
    case Kind::Name: return item.object != nullptr && patternOf(name).matches(item.object->name);
    case Kind::Value: return picksByValue(*this, item);
    case Kind::Tile: return item.tile != nullptr && picksByPicture(*this, map, item.tile->picture);
    case Kind::Shapes: break;
    }
    return item.tile != nullptr && !item.tile->shapes.empty();
}

std::string selectorOf(Rule::Kind kind, std::string_view name) {
    return fmt::format("{}{}{}", selectorHeads[static_cast<std::size_t>(kind)], kind == Rule::Kind::Shapes ? "" : ":",
                       name);
}

std::string nameOfTiles(const SourceImage& image, const Box& corners) {
    const auto text = [](Vec2 corner) { return numberText(corner.x) + "," + numberText(corner.y); };
    return nameOfImage(image) + "@" + text(corners.min) + (corners.min == corners.max ? "" : "-" + text(corners.max));
}

} // namespace graze::core
