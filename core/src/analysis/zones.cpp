#include "analysis/zones.h"

#include "motions/solver_hints.h"

namespace graze::core {

Box zoneOf(const Level& level, int object) {
    const Object& source = level.scene().objects[object];
    const Box placed = level.objects().hullOf(object).bounds().movedBy(source.shape.at);
    Box zone = placed;
    if (const auto waypointsOf = typeOf(kindOf(source.motion)).waypoints) {
        for (const Vec2 point : waypointsOf(source.motion).points) {
            zone = zone.joined(placed.movedBy(point));
        }
    }
    return zone;
}

Box zoneOf(const Level& level, const Thing& thing) {
    return thing.isObject() ? zoneOf(level, thing.index) : level.boundsOf(thing);
}

bool roams(const Level& level, const Thing& thing) {
    const int body = thing.isObject() ? level.bodyOf(thing.index) : -1;
    return body >= 0 && !isKinematic(level.bodies()[body].motion);
}

std::vector<Thing> thingsWith(const Level& level, const std::function<bool(const Surface&)>& accepts) {
    const Scene& scene = level.scene();
    std::vector<Thing> things;
    for (int layer = 0; layer < std::ssize(scene.layers); ++layer) {
        const TileSet& tiles = level.tilesOf(layer);
        const bool mayHave =
            std::ranges::any_of(tiles.tiles(), [&](const auto& own) { return accepts(own.type.surface); });
        scene.layers[layer].cells.forCells(mayHave ? CellRange::all() : CellRange{}, [&](Cell cell, Glyph glyph) {
            if (accepts(tiles[glyph].type.surface)) {
                things.push_back(Thing::tile(layer, cell, glyph));
            }
        });
    }
    std::ranges::sort(things);
    scene.objects.forEach([&](int index, const Object& object) {
        if (!object.isMarker() && accepts(object.surface)) {
            things.push_back(Thing::object(index));
        }
    });
    return things;
}

void forSurfaces(const Level& level, const std::function<void(const Surface&)>& visit) {
    const Scene& scene = level.scene();
    scene.objects.forEach([&](int, const Object& object) {
        if (!object.isMarker()) {
            visit(object.surface);
        }
    });
    for (int layer = 0; layer < std::ssize(scene.layers); ++layer) {
        const TileSet& tiles = level.tilesOf(layer);
        std::vector<bool> seen(tiles.tiles().size());
        scene.layers[layer].cells.forCells(CellRange::all(), [&](Cell, Glyph glyph) {
            if (const std::size_t index = tiles.indexOf(glyph); !seen[index]) {
                seen[index] = true;
                visit(tiles[glyph].type.surface);
            }
        });
    }
}

double greatestSpeedFactor(const Level& level) {
    double factor = 1;
    forSurfaces(level, [&](const Surface& surface) { factor = std::max(factor, surface.speedFactor); });
    return factor;
}

Vec2 topSpeedOf(const Level& level, const Body& body, double speedFactor) {
    const Motion& motion = body.source->motion;
    const SolverHints& hints = hintsOf(motion);
    const Vec2 usual = hints.topSpeed != nullptr ? hints.topSpeed(level, motion, speedFactor) : Vec2{};
    const Vec2 burst = hints.burstSpeed != nullptr ? hints.burstSpeed(motion) : Vec2{};
    return {std::max(usual.x, burst.x), std::max(usual.y, burst.y)};
}

} // namespace graze::core
