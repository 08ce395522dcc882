#include "model/frame.h"

namespace graze::core {

std::string_view idOf(const Scene& scene, const Thing& thing) {
    if (thing.isEdge()) {
        return boundsId;
    }
    return thing.isCell() ? scene.layers[thing.index].id : scene.objects[thing.index].id;
}

std::string tileNameOf(const Scene& scene, Glyph glyph) {
    static const std::vector<TileType> builtIn = allTileTypes({});
    for (const std::vector<TileType>* types : {&*scene.tileTypes, &builtIn}) {
        if (const auto found = std::ranges::find(*types, glyph, &TileType::glyph); found != types->end()) {
            return found->shownName();
        }
    }
    return glyph == emptyGlyph ? "empty" : toUtf8(glyph);
}

bool isSameThing(const Scene& scene, const Thing& a, const Thing& b) {
    if (a.isCell() && a != b) {
        const auto type = std::ranges::find(*scene.tileTypes, a.glyph, &TileType::glyph);
        if (type != scene.tileTypes->end() && type->surface.hasMechanics()) {
            return false;
        }
    }
    return a.kind == b.kind && (a.isEdge() || a.index == b.index) &&
           (a.glyph == b.glyph || tileNameOf(scene, a.glyph) == tileNameOf(scene, b.glyph));
}

} // namespace graze::core
