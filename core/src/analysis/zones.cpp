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
    const auto topSpeed = hintsOf(body.source->motion).topSpeed;
    return topSpeed != nullptr ? topSpeed(level, body.source->motion, speedFactor) : Vec2{};
}

} // namespace graze::core
