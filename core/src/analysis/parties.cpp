#include "analysis/explain.h"
#include "analysis/why.h"
#include "model/limits.h"
#include "query/hints.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

std::optional<Cell> parseCell(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ",");
    std::array<int, 2> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::optional<double> number = parts.size() == 2 ? parseNumber(parts[i]) : std::nullopt;
        if (!number || *number != std::floor(*number) || std::abs(*number) > limits::cellIndex) {
            return std::nullopt;
        }
        numbers[i] = static_cast<int>(*number);
    }
    return Cell{numbers[0], numbers[1]};
}

Result<Party> findCell(const Scene& scene, int layer, std::string_view place) {
    const std::optional<Cell> cell = parseCell(place);
    if (!cell) {
        return failure({}, fmt::format("{} is no cell. Write its column and row, as in {}[2,0].", inQuotes(place),
                                       scene.layers[layer].id));
    }
    const Thing thing = Thing::tile(layer, *cell, scene.layers[layer].cells.at(*cell));
    if (thing.glyph == emptyGlyph) {
        return failure(
            {}, fmt::format("{}[{}] is empty. Name a filled cell, or the layer alone.", scene.layers[layer].id, place));
    }
    return Party{thing};
}

} // namespace

Result<Party> findParty(const Scene& scene, std::string_view name) {
    if (const std::optional<int> object = scene.objects.find(name)) {
        return Party{Thing::object(*object)};
    }
    if (const std::optional<int> layer = scene.findLayer(name)) {
        return Party{Thing::tile(*layer, {}, emptyGlyph), true};
    }
    if (name == boundsId) {
        return Party{Thing::edge(Side::Left), true};
    }
    if (const std::size_t open = name.rfind('['); open != std::string_view::npos && name.ends_with(']')) {
        if (const std::optional<int> layer = scene.findLayer(name.substr(0, open))) {
            return findCell(scene, *layer, name.substr(open + 1, name.size() - open - 2));
        }
    }
    return failure({}, fmt::format("no object or layer is called {}; the nearest is {}.", inQuotes(name),
                                   inQuotes(nearestWord(name, idsOf(scene)))));
}

std::string nameOf(const Scene& scene, const Party& party) {
    return party.any || party.thing.isEdge() ? std::string(idOf(scene, party.thing)) : nameOf(scene, party.thing);
}

} // namespace graze::core
