#include "analysis/zones.h"

namespace graze::core {

Box zoneOf(const Level& level, int object) {
    const Object& source = level.scene().objects[object];
    const Box placed = level.objects().hullOf(object).bounds().movedBy(source.shape.at);
    Box zone = placed;
    if (const auto* path = std::get_if<Path>(&source.motion)) {
        for (const Vec2 point : path->points) {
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
    const Motion& motion = body.source->motion;
    if (const auto* walk = std::get_if<Walk>(&motion)) {
        return Vec2{1, 1} * std::abs(walk->speed * speedFactor);
    }
    if (const auto* grid = std::get_if<Grid>(&motion)) {
        const std::vector<Layer>& layers = level.scene().layers;
        return grid->step.value_or(layers.empty() ? Vec2{16, 16} : layers.front().cellSize);
    }
    if (const auto* platformer = std::get_if<Platformer>(&motion)) {
        double upright = platformer->gravity > 0 ? platformer->maxFall : 0;
        for (const double jump : platformer->jumps) {
            upright = std::max(upright, jump);
        }
        return {std::abs(platformer->speed * speedFactor), std::max(upright, platformer->climb)};
    }
    return {};
}

} // namespace graze::core
