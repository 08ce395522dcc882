#include "support/plain_level.h"

namespace graze::testing {
namespace {

Box slabBeyond(const Box& world, Side side) {
    Box slab = world.grown(100'000);
    switch (side) {
    case Side::Left: slab.max.x = world.min.x; break;
    case Side::Right: slab.min.x = world.max.x; break;
    case Side::Top: slab.max.y = world.min.y; break;
    case Side::Bottom: slab.min.y = world.max.y; break;
    }
    return slab;
}

} // namespace

PlainLevel::PlainLevel(const Scene& scene) {
    for (const Side side : allSides) {
        if (scene.world.hasEdge(side, EdgeKind::Solid)) {
            m_items.push_back({Thing::edge(side), Hull(slabBeyond(scene.world.bounds->box(), side)), {}, {}});
        }
    }
    const std::vector<TileType> types = allTileTypes(*scene.tileTypes);
    for (int index = 0; index < std::ssize(scene.layers); ++index) {
        const Layer& layer = scene.layers[index];
        layer.cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
            const TileType& type = *std::ranges::find(types, glyph, &TileType::glyph);
            m_items.push_back({Thing::tile(index, cell, glyph), Hull(type.outlines(layer.cellSize)),
                               layer.placeOf(cell), type.surface});
        });
    }
    scene.objects.forEach([&](int index, const Object& object) {
        if (!object.isBody() && !object.isMarker()) {
            m_items.push_back({Thing::object(index), Hull(object.shape), object.shape.at, object.surface});
        }
    });
}

bool PlainLevel::isFree(const Convex& shape, Vec2 move) const {
    return std::ranges::none_of(
        m_items, [&](const Item& item) { return item.isWall() && firstOverlap(shape, move, item.placed()); });
}

Convex moverAt(Shape shape, Vec2 at, double margin) {
    shape.angle = 0;
    Convex convex = Hull(shape).firstPiece().movedBy(at);
    if (convex.radius > 0) {
        convex.radius += margin;
    } else {
        convex.core = convex.core.grown(margin);
    }
    return convex;
}

} // namespace graze::testing
