#include "formats/import/choices.h"

namespace graze::core {
namespace {

/// Calls `add(kind, name, rank)` for each selector that picks `item`. The rank sorts numbers as numbers.
template <class Add>
void forSelectors(const Pickable& item, bool hasSeveralGrids, Add add) {
    add(Rule::Kind::Layer, item.layer.level.empty() ? item.layer.path() : item.layer.name(), 0);
    for (const Traits* traits : item.allTraits()) {
        for (const std::vector<std::string>* names : {&traits->classes, &traits->groups}) {
            std::ranges::for_each(*names, [&](const std::string& name) { add(Rule::Kind::Class, name, 0); });
        }
        forPlainProperties(traits->properties, [&](const Property& property) {
            if (property.isTrue) {
                add(Rule::Kind::Property, property.name, 0);
            }
        });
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

} // namespace

std::string Choice::selector() const {
    constexpr auto heads = std::to_array<std::string_view>({"layer:", "property:", "class:", "value:", "shapes"});
    return std::string(heads[static_cast<std::size_t>(kind)]) + name;
}

std::vector<Choice> choicesIn(const SourceMap& map, const Picker& picker) {
    struct Tally {
        Choice choice;
        std::size_t lastCounted = 0; ///< A thing counts once, however many of its shapes are picked.
    };
    std::map<std::tuple<Rule::Kind, std::int64_t, std::string>, Tally> found;
    const bool hasSeveralGrids =
        std::ranges::count_if(map.definitions, [](const SourceLayer& layer) { return !layer.census.empty(); }) > 1;
    std::size_t thing = 0;
    forPickables(map, map.layers, [&](const Pickable& item, std::size_t count) {
        thing += item.shape == 0 ? 1 : 0;
        const Role role = picker.pick(item).role;
        forSelectors(item, hasSeveralGrids, [&](Rule::Kind kind, const std::string& name, std::int64_t rank) {
            if (item.layer.isSkin && kind != Rule::Kind::Class) {
                return;
            }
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

} // namespace graze::core
