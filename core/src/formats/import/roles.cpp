#include "formats/import/roles.h"

#include "query/query.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// Where a word stands, which decides whether it can name the player.
enum class Where : std::uint8_t { NotPlayer, Class, Other };

/// Nothing if no word is known; `Role::None` for art.
using Verdict = std::optional<Role>;

/// Two words are written as one here, and match either way.
constexpr std::array<std::pair<std::string_view, Role>, 37> vocabulary{{
    {"background", Role::None}, {"shadow", Role::None},      {"deco", Role::None},         {"decor", Role::None},
    {"decoration", Role::None}, {"text", Role::None},        {"button", Role::None},       {"nonblocking", Role::None},
    {"nocollide", Role::None},  {"nocollision", Role::None}, {"nonsolid", Role::None},     {"notsolid", Role::None},
    {"player", Role::Player},   {"hero", Role::Player},      {"spawnpoint", Role::Player}, {"start", Role::Player},
    {"exit", Role::Goal},       {"goal", Role::Goal},        {"spike", Role::Deadly},      {"lava", Role::Deadly},
    {"hazard", Role::Deadly},   {"lethal", Role::Deadly},    {"deadly", Role::Deadly},     {"ladder", Role::Ladder},
    {"oneway", Role::OneWay},   {"platform", Role::OneWay},  {"ice", Role::Ice},           {"collision", Role::Solid},
    {"collide", Role::Solid},   {"collider", Role::Solid},   {"collidable", Role::Solid},  {"solid", Role::Solid},
    {"wall", Role::Solid},      {"obstacle", Role::Solid},   {"blocking", Role::Solid},    {"impassable", Role::Solid},
    {"water", Role::Water},
}};

bool isUpper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}
bool isLower(char letter) {
    return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80;
}

/// In lower case. "NPCWalls_2" has "npc" and "walls".
std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char letter = name[i];
        const char before = i > 0 ? name[i - 1] : ' ';
        if (!isUpper(letter) && !isLower(letter)) {
            continue;
        }
        const bool endsCapitals = isUpper(letter) && i + 1 < name.size() && isLower(name[i + 1]);
        if (isLower(before) ? isUpper(letter) : (!isUpper(before) || endsCapitals)) {
            words.emplace_back();
        }
        words.back() += isUpper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return words;
}

bool isFormOf(std::string_view word, std::string_view known) {
    return word.starts_with(known) &&
           (word == known || word.substr(known.size()) == "s" || (known == "hero" && word == "heroes"));
}

Verdict firstOf(Verdict a, Verdict b) {
    return a && b ? std::min(a, b) : (a ? a : b);
}

Verdict verdictOn(std::string_view name, Where where) {
    const std::vector<std::string> words = wordsOf(name);
    Verdict verdict;
    bool saysPlayer = false;
    bool saysSolid = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string pair = i + 1 < words.size() ? words[i] + words[i + 1] : "";
        for (const auto& [known, role] : vocabulary) {
            if (!isFormOf(words[i], known) && !isFormOf(pair, known)) {
                continue;
            }
            if (role == Role::Player) {
                saysPlayer = saysPlayer || where == Where::Class || (where == Where::Other && known != "start");
            } else {
                saysSolid = saysSolid || role == Role::Solid;
                verdict = firstOf(verdict, role);
            }
        }
    }
    return saysPlayer && (!saysSolid || where == Where::Class) ? firstOf(verdict, Role::Player) : verdict;
}

/// "is_player" and "PlayerStart" say what a thing is, but "player_only" and "hurts_hero" what it does to the player.
bool saysWhatItIs(std::string_view property) {
    constexpr auto plain = std::to_array<std::string_view>({"player", "hero", "spawnpoint", "spawn", "point", "start",
                                                            "starting", "position", "is", "the", "main", "character"});
    return std::ranges::all_of(wordsOf(property), [&](const std::string& word) {
        return std::ranges::any_of(plain, [&](std::string_view known) { return isFormOf(word, known); });
    });
}

Verdict verdictOn(const Traits& traits, bool isCell) {
    Verdict verdict;
    for (const std::string& name : traits.classes) {
        verdict = firstOf(verdict, verdictOn(name, isCell ? Where::NotPlayer : Where::Class));
    }
    for (const Property& property : traits.properties) {
        if (property.isTrue) {
            const bool mayBePlayer = !isCell && saysWhatItIs(property.name);
            verdict = firstOf(verdict, verdictOn(property.name, mayBePlayer ? Where::Other : Where::NotPlayer));
        }
    }
    return verdict;
}

/// Its own words, else those of the nearest group that has any.
Verdict verdictOn(const SourceLayer& layer, bool isCell) {
    Verdict verdict = layer.isArt ? Verdict(Role::None) : std::nullopt;
    for (auto label = layer.labels.rbegin(); label != layer.labels.rend() && !verdict; ++label) {
        verdict = verdictOn(label->traits, isCell);
        verdict = verdict ? verdict : verdictOn(label->name, isCell ? Where::NotPlayer : Where::Other);
    }
    return verdict;
}

Verdict verdictOn(const Pickable& item) {
    const bool isCell = item.object == nullptr;
    const Verdict ofLayer = verdictOn(item.layer, isCell);
    if (ofLayer == Role::None) {
        return ofLayer;
    }
    Verdict own = verdictOn(item.traits, isCell);
    if (isCell) {
        own = firstOf(own, verdictOn(item.tile->valueName, Where::NotPlayer));
    } else if (item.isPoint() && verdictOn(item.object->name, Where::Class) == Role::Player) {
        own = firstOf(own, Role::Player);
    }
    return own ? own : ofLayer;
}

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

Pickable pickableOf(const SourceMap& map, const SourceLayer& layer, const SourceObject& object) {
    return {layer, object.traits, object.tile ? &map.tiles[*object.tile] : nullptr, &object};
}

void forPickables(const SourceMap& map, std::span<const SourceLayer> layers,
                  const std::function<void(const Pickable&, std::size_t)>& visit) {
    for (const SourceLayer& layer : layers) {
        for (const auto& [tile, count] : layer.census) {
            visit({layer, map.tiles[tile].traits, &map.tiles[tile]}, count);
        }
        for (const SourceObject& object : layer.objects) {
            visit(pickableOf(map, layer, object), 1);
        }
    }
}

Picker::Picker(const SourceMap& map, std::span<const Rule> rules, bool guess)
    : m_map(map), m_rules(rules), m_guesses(guess && !map.isExport()) {
    bool found = !m_guesses;
    forPickables(map, map.layers, [&](const Pickable& item, std::size_t) {
        if (!found && !item.isPoint()) {
            const Verdict verdict = verdictOn(item);
            found = verdict == Role::Solid || verdict == Role::OneWay;
        }
    });
    m_wordsFindNoSolid = !found;
}

Role Picker::guessed(const Pickable& item) const {
    const SourceTile* tile = item.tile;
    const bool standsIn =
        m_wordsFindNoSolid && tile != nullptr && (!tile->shapes.empty() || tile->kind != SourceTile::Kind::Tile);
    return verdictOn(item).value_or(standsIn ? Role::Solid : Role::None);
}

bool Picker::picks(const Rule& rule, const Pickable& item) {
    if (item.layer.isSkin && rule.kind != Rule::Kind::Class) {
        return false;
    }
    const auto anyTraits = [&](const auto& test) {
        return test(item.traits) || std::ranges::any_of(item.layer.labels, test, &Label::traits);
    };
    const SourceTile* tile = item.tile;
    switch (rule.kind) {
    case Rule::Kind::Layer: return isNamed(item.layer, patternOf(rule.name));
    case Rule::Kind::Property:
        return anyTraits([&](const Traits& traits) {
            const Property* property = traits.find(rule.name);
            return property != nullptr && property->isTrue;
        });
    case Rule::Kind::Class:
        return anyTraits([&](const Traits& traits) { return std::ranges::count(traits.classes, rule.name) > 0; });
    case Rule::Kind::Value:
        return tile != nullptr && tile->value &&
               (rule.numbers ? rule.numbers->first <= static_cast<double>(*tile->value) &&
                                   static_cast<double>(*tile->value) <= rule.numbers->second
                             : !rule.name.empty() && tile->valueName == rule.name);
    case Rule::Kind::Shapes: break;
    }
    return tile != nullptr && !tile->shapes.empty();
}

Pick Picker::pick(const Pickable& item) const {
    for (auto rule = m_rules.rbegin(); rule != m_rules.rend(); ++rule) {
        if (picks(*rule, item)) {
            return {rule->role, true};
        }
    }
    return {m_guesses ? guessed(item) : Role::None, false};
}

bool Picker::findsAny(std::span<const SourceLayer> layers, std::initializer_list<Role> roles) const {
    bool found = false;
    forPickables(m_map, layers, [&](const Pickable& item, std::size_t) {
        found = found || std::ranges::count(roles, pick(item).role) > 0;
    });
    return found;
}

} // namespace graze::core
