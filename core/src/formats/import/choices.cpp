#include "formats/import/choices.h"

namespace graze::core {
namespace {

/// Calls `add(kind, name, rank)` for each selector that picks `item`. The rank sorts numbers as numbers.
template <class Add>
void forSelectorsOf(const Pickable& item, bool hasSeveralGrids, Add add) {
    add(Rule::Kind::Layer, item.layer.level.empty() ? item.layer.path() : item.layer.name(), 0);
    for (const Traits* traits : item.allTraits()) {
        std::ranges::for_each(traits->classes, [&](const std::string& name) { add(Rule::Kind::Class, name, 0); });
        std::ranges::for_each(traits->groups, [&](const std::string& name) { add(Rule::Kind::Tag, name, 0); });
        forPlainProperties(traits->properties, [&](const Property& property) {
            if (property.isTrue) {
                add(Rule::Kind::Property, property.name, 0);
            }
        });
    }
    if (item.object != nullptr && !item.object->name.empty()) {
        add(Rule::Kind::Name, item.object->name, 0);
    }
    if (const SourceTile* tile = item.tile; tile != nullptr && tile->value) {
        const bool named = !tile->valueName.empty();
        const std::string number = hasSeveralGrids ? valueInLayer(item) : std::to_string(*tile->value);
        add(Rule::Kind::Value, named ? tile->valueName : number, named ? 0 : *tile->value);
    }
    if (item.tile != nullptr && !item.tile->shapes.empty()) {
        add(Rule::Kind::Shapes, {}, 0);
    }
}

bool hasSeveralGrids(const SourceMap& map) {
    return std::ranges::count_if(map.definitions, [](const SourceLayer& layer) { return !layer.census.empty(); }) > 1;
}

/// Only some selectors reach the tiles that dress an IntGrid layer.
template <class Add>
void forSelectors(const Pickable& item, bool severalGrids, Add add) {
    forSelectorsOf(item, severalGrids, [&](Rule::Kind kind, const std::string& name, std::int64_t rank) {
        if (!item.layer.isSkin || kind == Rule::Kind::Class) {
            add(kind, name, rank);
        }
    });
}

} // namespace

std::string Choice::selector() const {
    return selectorOf(kind, name);
}

std::vector<Choice> choicesIn(const SourceMap& map, const Picker& picker) {
    struct Tally {
        Choice choice;
        std::size_t lastCounted = 0; ///< A thing counts once, however many of its shapes are picked.
    };
    std::map<std::tuple<Rule::Kind, std::int64_t, std::string>, Tally> found;
    const bool severalGrids = hasSeveralGrids(map);
    std::size_t thing = 0;
    forPickables(map, map.layers, [&](const Pickable& item, std::size_t count) {
        thing += item.shape == 0 ? 1 : 0;
        const Role role = picker.pick(item).role;
        forSelectors(item, severalGrids, [&](Rule::Kind kind, const std::string& name, std::int64_t rank) {
            auto& [choice, lastCounted] = found.try_emplace({kind, rank, name}, Tally{{kind, name}}).first->second;
            (item.object != nullptr ? choice.objects : choice.cells) += lastCounted != thing ? count : 0;
            lastCounted = thing;
            if (const auto at = std::ranges::lower_bound(choice.roles, role); at == choice.roles.end() || *at != role) {
                choice.roles.insert(at, role);
            }
        });
    });
    std::vector<Choice> choices;
    choices.reserve(found.size());
    for (auto& entry : found) {
        choices.push_back(std::move(entry.second.choice));
    }
    return choices;
}

std::vector<Choice> choicesFor(const SourceMap& map, const Pickable& item) {
    std::vector<Choice> choices;
    if (item.tile != nullptr && !item.tile->value && item.tile->picture.image >= 0) {
        const Picture& picture = item.tile->picture;
        choices.push_back({Rule::Kind::Tile,
                           nameOfTiles(map.images[static_cast<std::size_t>(picture.image)], Box::at(picture.part.at))});
    }
    forSelectors(item, hasSeveralGrids(map), [&](Rule::Kind kind, const std::string& name, std::int64_t) {
        if (kind != Rule::Kind::Shapes) {
            choices.push_back({kind, name});
        }
    });
    std::ranges::stable_sort(choices, std::greater(), &Choice::kind);
    return choices;
}

std::vector<std::optional<Role>> rolesOfTiles(const SourceMap& map, const Picker& picker) {
    std::vector<std::optional<Role>> roles(map.tiles.size());
    forPickables(map, map.layers, [&](const Pickable& item, std::size_t) {
        if (item.tile != nullptr) {
            std::optional<Role>& role = roles[static_cast<std::size_t>(item.tile - map.tiles.data())];
            role = role > Role::None ? role : picker.pick(item).role;
        }
    });
    return roles;
}

} // namespace graze::core
