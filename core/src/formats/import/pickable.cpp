#include "formats/import/pickable.h"

#include "formats/import/words.h"

#include <fmt/format.h>

namespace graze::core {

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

std::vector<std::string_view> Pickable::ownNames() const {
    std::vector<std::string_view> names{object != nullptr ? object->name : tile->valueName};
    names.insert(names.end(), traits.classes.begin(), traits.classes.end());
    forPlainProperties(traits.properties, [&](const Property& property) {
        if (property.isTrue) {
            names.emplace_back(property.name);
        }
    });
    names.insert(names.end(), traits.groups.begin(), traits.groups.end());
    return names;
}

bool Pickable::isCalled(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(ownNames(), [&](std::string_view name) { return hasWord(name, words); });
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
        for (const std::size_t parts = item.countOfParts(); item.shape < parts; ++item.shape) {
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

Box boxOf(const SourceObject& object) {
    Box box;
    for (const Shape& shape : object.shapes) {
        box = box.joined(boundsOf(shape));
    }
    return box;
}

} // namespace graze::core
