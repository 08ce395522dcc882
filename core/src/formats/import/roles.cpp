#include "formats/import/roles.h"

#include "formats/import/guess.h"
#include "query/query.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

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

std::size_t countOfParts(const Pickable& item) {
    return item.shapeTraits() != nullptr ? item.tile->shapeTraits.size() : 1;
}

/// By its own name at any depth, or by a path such as "body.solid".
bool hasTrue(std::span<const Property> properties, std::string_view name) {
    return std::ranges::any_of(properties, [&](const Property& own) {
        const bool leads = own.isClass && name.starts_with(own.name + ".");
        return (own.isTrue && own.name == name) || hasTrue(own.members, name) ||
               (leads && hasTrue(own.members, name.substr(own.name.size() + 1)));
    });
}

} // namespace

const TileType& tileTypeFor(Role role) {
    static const std::vector<TileType> types = [] {
        const std::vector<TileType> builtIn = allTileTypes({});
        const auto of = [&](Glyph glyph) { return *std::ranges::find(builtIn, glyph, &TileType::glyph); };
        const TileType goal{.name = "goal", .surface = {.solid = false, .goal = true}};
        const TileType deadly{.name = "deadly", .surface = {.solid = false, .deadly = true}};
        return std::vector{of('#'), of('#'), goal, deadly, of('H'), of('='), of('I'), of('#'), of('~'), of('x')};
    }();
    return types[static_cast<std::size_t>(role)];
}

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
    constexpr auto kinds = std::to_array<std::string_view>({"layer", "property", "class", "value", "shapes"});
    const std::string_view selector = std::string_view(text).substr(0, equals);
    const std::size_t colon = selector.find(':');
    const std::string_view head = trimmed(selector.substr(0, colon));
    const auto kind = std::ranges::find_if(kinds, [&](std::string_view own) { return equalsIgnoringCase(own, head); });
    if (kind == kinds.end() || (*kind == "shapes") != (colon == std::string_view::npos)) {
        return failure(place, fmt::format("the selector {} is unknown. Use layer:NAME, property:NAME, class:NAME, "
                                          "value:NAME, value:3, value:1-59 or shapes.",
                                          inQuotes(selector)));
    }
    const std::string name(colon == std::string_view::npos ? "" : selector.substr(colon + 1));
    return Rule{static_cast<Rule::Kind>(kind - kinds.begin()), name, numbersOf(name), *role, text};
}

std::vector<const Traits*> Pickable::allTraits() const {
    std::vector<const Traits*> all{&traits};
    if (shapeTraits() != nullptr) {
        all.insert(all.end(), {shapeTraits(), &tile->shapeGroup});
    }
    for (const Label& label : layer.labels) {
        all.push_back(&label.traits);
    }
    return all;
}

std::string valueInLayer(const Pickable& item) {
    return fmt::format("{}/{}", item.layer.name(), item.tile->value.value());
}

Pickable pickableOf(const SourceMap& map, const SourceLayer& layer, const SourceObject& object) {
    return {layer, object.traits, object.tile ? &map.tiles[*object.tile] : nullptr, &object};
}

void forPickables(const SourceMap& map, std::span<const SourceLayer> layers,
                  const std::function<void(const Pickable&, std::size_t)>& visit) {
    const auto visitShapes = [&](Pickable item, std::size_t count) {
        for (const std::size_t parts = countOfParts(item); item.shape < parts; ++item.shape) {
            visit(item, count);
        }
    };
    for (const SourceLayer& layer : layers) {
        for (const auto& [tile, count] : layer.census) {
            visitShapes({layer, map.tiles[tile].traits, &map.tiles[tile]}, count);
        }
        for (const SourceObject& object : layer.objects) {
            visitShapes(pickableOf(map, layer, object), 1);
        }
    }
}

Picker::Picker(const SourceMap& map, std::span<const Rule> rules, bool guess)
    : m_map(map), m_rules(rules), m_guesses(guess && !map.isExport()) {
    for (const SourceTile& tile : map.tiles) {
        if (!tile.shapeTraits.empty()) {
            m_shapeWords[&tile] = shapeWordsOf(tile);
        }
    }
    bool found = !m_guesses;
    forPickables(map, map.layers, [&](const Pickable& item, std::size_t) {
        if (!found && !item.isPoint() && item.shape == 0) {
            const Verdict verdict = verdictOnWhole(item);
            found = verdict == Role::Solid || verdict == Role::OneWay;
        }
    });
    m_wordsFindNoSolid = !found;
}

Role Picker::guessed(const Pickable& item) const {
    const SourceTile* tile = item.tile;
    const ShapeWords words = item.shapeTraits() != nullptr ? m_shapeWords.at(tile) : ShapeWords{};
    const bool standsIn =
        m_wordsFindNoSolid && tile != nullptr && (!tile->shapes.empty() || tile->kind != SourceTile::Kind::Tile);
    return verdictOn(item, words).value_or(standsIn || words.anyIsKnown ? Role::Solid : Role::None);
}

bool Picker::picks(const Rule& rule, const Pickable& item) {
    if (item.layer.isSkin && rule.kind != Rule::Kind::Class) {
        return false;
    }
    const auto anyTraits = [&](const auto& test) {
        return std::ranges::any_of(item.allTraits(), [&](const Traits* traits) { return test(*traits); });
    };
    const auto isAmong = [&](std::span<const std::string> names) { return std::ranges::count(names, rule.name) > 0; };
    const SourceTile* tile = item.tile;
    switch (rule.kind) {
    case Rule::Kind::Layer: return isNamed(item.layer, patternOf(rule.name));
    case Rule::Kind::Property:
        return anyTraits([&](const Traits& traits) { return hasTrue(traits.properties, rule.name); });
    case Rule::Kind::Class:
        return anyTraits([&](const Traits& traits) { return isAmong(traits.classes) || isAmong(traits.groups); });
    case Rule::Kind::Value:
        if (tile != nullptr && tile->kind == SourceTile::Kind::IntGridValue && rule.name == valueInLayer(item)) {
            return true;
        }
        return tile != nullptr && tile->value &&
               (rule.numbers ? rule.numbers->first <= static_cast<double>(*tile->value) &&
                                   static_cast<double>(*tile->value) <= rule.numbers->second
                             : !rule.name.empty() && (tile->valueName == rule.name || isAmong(tile->traits.groups)));
    case Rule::Kind::Shapes: break;
    }
    return tile != nullptr && !tile->shapes.empty();
}

/// A rule that makes a whole tile a body or a solid does not mean the sensors beside its other shapes.
bool Picker::passesOver(const Rule& rule, Pickable item) const {
    const bool blocks = rule.role == Role::Player || tileTypeFor(rule.role).surface.solid;
    if (!m_guesses || !blocks || rule.role == Role::None || !isSensor(item) ||
        !m_shapeWords.at(item.tile).anyMayCollide) {
        return false;
    }
    item.shape = item.tile->shapeTraits.size(); // No shape's traits.
    return picks(rule, item);
}

Pick Picker::pick(const Pickable& item) const {
    for (auto rule = m_rules.rbegin(); rule != m_rules.rend(); ++rule) {
        if (picks(*rule, item) && !passesOver(*rule, item)) {
            return {rule->role, true};
        }
    }
    return {m_guesses ? guessed(item) : Role::None, false};
}

std::vector<Pick> Picker::pickShapes(Pickable item) const {
    std::vector<Pick> picked(countOfParts(item));
    for (item.shape = 0; item.shape < picked.size(); ++item.shape) {
        picked[item.shape] = pick(item);
    }
    return picked;
}

bool Picker::findsAny(std::span<const SourceLayer> layers, std::initializer_list<Role> roles) const {
    bool found = false;
    forPickables(m_map, layers, [&](const Pickable& item, std::size_t) {
        found = found || std::ranges::count(roles, pick(item).role) > 0;
    });
    return found;
}

} // namespace graze::core
