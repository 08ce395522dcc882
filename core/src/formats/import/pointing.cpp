#include "formats/import/pointing.h"

#include "formats/import/placement.h"
#include "geometry/hull.h"
#include "model/scene.h"

namespace graze::core {
namespace {

bool isPointedAt(const Shape& given, Vec2 point, double reach) {
    if (!boundsOf(given).grown(reach).contains(Box::at(point))) {
        return false;
    }
    std::string_view flaw;
    const Shape shape = mended(given, flaw);
    if (shape.kind == ShapeKind::Point) {
        return true;
    }
    const Hull hull(shape);
    return overlaps(Convex::circle(point, reach), {&hull, shape.at});
}

} // namespace

std::vector<Pickable> pickablesAt(const SourceMap& map, Vec2 point, double reach) {
    std::vector<Pickable> objects;
    std::vector<Pickable> cells;
    for (auto layer = map.layers.rbegin(); layer != map.layers.rend(); ++layer) {
        for (auto object = layer->objects.rbegin(); object != layer->objects.rend(); ++object) {
            if (const Pickable item = pickableOf(map, *layer, *object);
                !item.isPart() &&
                std::ranges::any_of(object->shapes, [&](const Shape& own) { return isPointedAt(own, point, reach); })) {
                objects.push_back(item);
            }
        }
        const Cell cell = Layer{.cellSize = layer->cellSize, .offset = layer->offset}.cellAt(point);
        for (auto sheet = layer->sheets.rbegin(); sheet != layer->sheets.rend(); ++sheet) {
            if (const Glyph packed = sheet->cells.at(cell); packed != emptyGlyph) {
                const SourceTile& tile = map.tiles[TileUse::of(packed).tile];
                cells.push_back({*layer, tile.traits, &tile});
                break;
            }
        }
    }
    std::ranges::copy(cells, std::back_inserter(objects));
    return objects;
}

} // namespace graze::core
