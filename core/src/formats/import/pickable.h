#pragma once

#include "formats/import/source_map.h"

#include <functional>

namespace graze::core {

/// A kind of cell in a layer, or an object. If its tile's shapes have traits, it is one of those shapes.
struct Pickable {
    const SourceLayer& layer;
    const Traits& traits;
    const SourceTile* tile = nullptr;
    const SourceObject* object = nullptr;
    std::size_t shape = 0;

    /// Null if they have none.
    [[nodiscard]] const Traits* shapeTraits() const {
        return tile != nullptr && shape < tile->shapeTraits.size() ? &tile->shapeTraits[shape] : nullptr;
    }

    [[nodiscard]] std::size_t countOfParts() const { return shapeTraits() != nullptr ? tile->shapeTraits.size() : 1; }
    [[nodiscard]] Nature nature() const { return (shapeTraits() != nullptr ? *shapeTraits() : traits).nature; }

    /// Its shape's, its own and its layer's.
    [[nodiscard]] std::vector<const Traits*> allTraits() const;

    /// Its name, classes and groups, and those of its true properties, but not its layer's.
    [[nodiscard]] std::vector<std::string_view> ownNames() const;

    /// Whether one of those has one of the `words`.
    [[nodiscard]] bool isCalled(std::initializer_list<std::string_view> words) const;

    [[nodiscard]] bool isPart() const { return nature() == Nature::Part || nature() == Nature::PlayersPart; }
    [[nodiscard]] bool isPoint() const { return object != nullptr && object->shapes[0].kind == ShapeKind::Point; }
};

/// "Layer/3", since each IntGrid layer has values of its own.
[[nodiscard]] std::string valueInLayer(const Pickable& item);

[[nodiscard]] Pickable pickableOf(const SourceMap& map, const SourceLayer& layer, const SourceObject& object);

/// Calls `visit(item, count)` for each kind of cell and each object in `layers`.
void forPickables(const SourceMap& map, std::span<const SourceLayer> layers,
                  const std::function<void(const Pickable&, std::size_t)>& visit);

/// The box round all its shapes.
[[nodiscard]] Box boxOf(const SourceObject& object);

} // namespace graze::core
