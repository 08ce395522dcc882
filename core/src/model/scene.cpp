#include "model/scene.h"

#include "model/limits.h"

namespace graze::core {
namespace {

bool haveSameIds(const ObjectList& a, const ObjectList& b) {
    return a.blocks().size() == b.blocks().size() && std::ranges::all_of(a.blocksUnlike(b), [&](std::size_t block) {
               return std::ranges::equal(*a.blocks()[block], *b.blocks()[block], {}, &Object::id, &Object::id);
           });
}

} // namespace

CellRange Layer::allowedCells() const {
    return cellsIn(Box::at({}).grown(limits::coordinate));
}

std::optional<int> Scene::findLayer(std::string_view id) const {
    const auto found = std::ranges::find(layers, id, &Layer::id);
    return found == layers.end() ? std::nullopt : std::optional(static_cast<int>(found - layers.begin()));
}

Box Scene::extent() const {
    Box box = world.bounds ? world.bounds->box() : Box{};
    for (const Layer& layer : layers) {
        if (layer.cells.filled() > 0) {
            box = box.joined(layer.boxOf(layer.cells.extent()));
        }
    }
    objects.forEach([&](int, const Object& object) { box = box.joined(boundsOf(object.shape)); });
    return box;
}

SceneChange changeBetween(const Scene& before, const Scene& after) {
    return {
        .world = before.world != after.world || before.name != after.name,
        .tileTypes = before.tileTypes != after.tileTypes,
        .layers = before.layers != after.layers,
        .objects = before.objects != after.objects,
        .order = !haveSameIds(before.objects, after.objects) ||
                 !std::ranges::equal(before.layers, after.layers, {}, &Layer::id, &Layer::id),
        .checks = before.takes != after.takes || before.breakpoints != after.breakpoints,
    };
}

} // namespace graze::core
