#include "formats/picture/picture_merge.h"

#include "formats/common/encoding.h"
#include "formats/graze/object_patch.h"
#include "formats/import/names.h"
#include "formats/picture/picture_tile.h"
#include "geometry/box_tree.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

struct KnownShape {
    std::string id;
    Box box; ///< In the picture, wherever the shape has been moved.
};

std::vector<KnownShape> knownShapesOf(const Scene& scene, const SourceLink& link) {
    std::vector<KnownShape> known;
    scene.objects.forEach([&](int, const Object& object) {
        if (object.imported) {
            const Shape& shape = object.shape;
            known.push_back(
                {importedIdOf(link, object.id), shape.points.empty() ? boundsOf(shape) : Box::around(shape.points)});
        }
    });
    for (const auto& [id, patch] : link.overrides) {
        if (const Result<Object> gone = std::ranges::count(patch, "gone", &Extra::key) > 0
                                            ? patched({.id = id, .shape = Shape::of(ShapeKind::Polygon)}, patch)
                                            : failure({}, {})) {
            known.push_back({id, Box::around(gone->shape.points)});
        }
    }
    return known;
}

/// The share of both boxes that they have in common.
double likeness(const Box& a, const Box& b) {
    const auto area = [](const Box& box) { return box.empty() ? 0 : box.size().x * box.size().y; };
    const double common = area(a.clippedTo(b));
    return common > 0 ? common / (area(a) + area(b) - common) : 0;
}

/// For each object of `fresh`, the id of the known shape that is most like it, or nothing.
std::vector<std::string> matchedIds(std::vector<KnownShape> known, const Scene& fresh) {
    constexpr double leastLikeness = 0.05;
    std::vector<BoxTree::Item> items;
    std::ranges::transform(known, std::back_inserter(items), [index = 0U](const KnownShape& own) mutable {
        return BoxTree::Item{own.box, index++};
    });
    const BoxTree tree(std::move(items));
    std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
    fresh.objects.forEach([&](int index, const Object& object) {
        const Box box = boundsOf(object.shape);
        tree.query(box, [&](std::uint32_t old) {
            if (const double share = likeness(box, known[old].box); share >= leastLikeness) {
                pairs.emplace_back(-share, index, old);
            }
        });
    });
    std::ranges::sort(pairs);
    std::vector<std::string> ids(static_cast<std::size_t>(fresh.objects.size()));
    for (const auto& [share, index, old] : pairs) {
        if (ids[index].empty()) {
            ids[index] = std::exchange(known[old].id, {});
        }
    }
    return ids;
}

double numberIn(std::string_view id) {
    return std::min(parseNumber(id.substr(id.rfind('#') + 1)).value_or(0), 1e9);
}

/// In a picture of another width, the tile of the same column and row has another number. One that is cut off gets a
/// number past the picture's end, or else is erased.
void renumber(Scene& scene, SourceLink& link, const SourceMap& map) {
    const auto before = static_cast<int>(link.columns);
    std::map<Glyph, Glyph> moved;
    std::map<int, int> cutOff;
    for (TileType& type : scene.tileTypes.edit()) {
        if (std::optional<PictureTile> tile = PictureTile::of(type.glyph)) {
            const int column = tile->index % before;
            const std::int64_t index =
                column < map.columns
                    ? std::int64_t{tile->index / before} * map.columns + column
                    : cutOff.try_emplace(tile->index, mostPictureTiles - 1 - std::ssize(cutOff)).first->second;
            const bool fits = column < map.columns ? index < mostPictureTiles : index >= std::ssize(map.tiles);
            tile->index = static_cast<int>(index);
            const Glyph glyph = fits ? tile->glyph() : emptyGlyph;
            moved[std::exchange(type.glyph, glyph)] = glyph;
        }
    }
    std::erase_if(scene.tileTypes.edit(), [](const TileType& type) { return type.glyph == emptyGlyph; });
    for (Layer& layer : scene.layers) {
        TileGrid(layer.cells).forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
            layer.cells.set(cell, moved.contains(glyph) ? moved.at(glyph) : glyph);
        });
    }
}

/// The first layer is the one to paint on, so it needs the tiles' size.
void addGrid(Scene& scene, Vec2 cellSize) {
    std::erase_if(scene.layers, [](const Layer& layer) { return layer.cells.filled() == 0; });
    if (std::ranges::count(scene.layers, cellSize, &Layer::cellSize) == 0) {
        IdPool ids;
        scene.objects.forEach([&](int, const Object& object) { ids.take(object.id); });
        std::ranges::for_each(scene.layers, [&](const Layer& layer) { ids.take(layer.id); });
        scene.layers.insert(scene.layers.begin(), {.id = ids.take("ground"), .cellSize = cellSize});
    }
}

} // namespace

void keepOutlineIds(const Scene& scene, const SourceLink& link, Scene& fresh) {
    std::vector<KnownShape> known = knownShapesOf(scene, link);
    if (known.empty()) {
        return;
    }
    double last = 0;
    std::ranges::for_each(known, [&](const KnownShape& own) { last = std::max(last, numberIn(own.id)); });
    std::ranges::for_each(link.overrides, [&](const auto& own) { last = std::max(last, numberIn(own.first)); });
    for (int index = 0; std::string & id : matchedIds(std::move(known), fresh)) {
        std::string& own = fresh.objects.edit(index++).id;
        own = !id.empty() ? std::move(id) : fmt::format("{}#{}", own.substr(0, own.rfind('#')), numberText(++last));
    }
}

void followTileset(Scene& scene, const std::optional<SourceLink>& earlier, SourceLink& link, const SourceMap& map) {
    const bool hasSameTiles = earlier && earlier->options.cell == link.options.cell;
    if (map.isTileset && hasSameTiles && link.columns > 0 && link.columns != map.columns) {
        renumber(scene, link, map);
    }
    link.columns = map.isTileset ? map.columns : link.columns;
    const std::set<Glyph> painted = glyphsInLayers(scene, false);
    std::vector<TileType>& types = scene.tileTypes.edit();
    std::map<Glyph, const TileType*> fresh;
    std::ranges::for_each(map.paintable, [&](const TileType& type) { fresh[type.glyph] = &type; });
    std::set<Glyph> had;
    for (TileType& type : types) {
        const std::optional<PictureTile> tile = PictureTile::of(type.glyph);
        const auto source = tile ? fresh.find(PictureTile{tile->index}.glyph()) : fresh.end();
        if (tile && source == fresh.end() && !painted.contains(type.glyph)) {
            type.glyph = emptyGlyph;
        } else if (tile && source != fresh.end() && std::ranges::count(link.reshaped, type.name) == 0) {
            type.polygons = mirrored(source->second->polygons, tile->mirrorsX, tile->mirrorsY);
        }
        had.insert(type.glyph);
    }
    std::erase_if(types, [](const TileType& type) { return type.glyph == emptyGlyph; });
    std::ranges::copy_if(map.paintable, std::back_inserter(types),
                         [&](const TileType& type) { return !had.contains(type.glyph); });
    if (map.isTileset && !hasSameTiles) {
        addGrid(scene, map.cellSize);
    }
}

} // namespace graze::core
