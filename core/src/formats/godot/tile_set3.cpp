#include "formats/godot/shapes.h"
#include "formats/godot/tile_sets.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

Affine transformIn(const std::optional<Value>& value) {
    if (!value) {
        return {};
    }
    const std::vector<double> parts = value->numbers(6);
    return {{parts[0], parts[1]}, {parts[2], parts[3]}, {parts[4], parts[5]}};
}

Picture pictureOfOldTile(const TileSetUse& use, const std::string& prefix, Cell subtile, bool hasSubtiles) {
    Picture picture = use.project.picture(use.tileSet.find(prefix + "texture"));
    if (const std::optional<Value> region = use.tileSet.find(prefix + "region")) {
        const std::vector<double> part = region->numbers(4);
        picture.part = {picture.part.at + Vec2{part[0], part[1]},
                        part[2] > 0 ? Vec2{part[2], part[3]} : picture.part.size};
    }
    if (hasSubtiles) {
        const Vec2 size = vectorOf(use.tileSet, prefix + "autotile/tile_size", {64, 64});
        const double spacing = numberOf(use.tileSet, prefix + "autotile/spacing", 0);
        picture.part = {picture.part.at + Vec2{subtile.column * (size.x + spacing), subtile.row * (size.y + spacing)},
                        size};
    }
    return picture;
}

/// From the px of a tile of that `size` to those of its cell.
Affine placementOfOldTile(const TileSetUse& use, Vec2 size, unsigned flips) {
    const Vec2 turned = (flips & TileUse::diagonal) != 0 ? Vec2{size.y, size.x} : size;
    const Vec2 middle = (flagOf(use.node, "centered_textures") ? use.cellSize : turned) / 2;
    return movedBy(middle).after(flipped(flips)).after(movedBy(size / -2));
}

Nature natureOfOldTile(const TileSetUse& use, bool isOneWay) {
    const SceneNode* owner = flagOf(use.node, "collision_use_parent") ? use.node.parent : &use.node;
    return owner == nullptr || owner->kind == Kind::Area ? Nature::Sensor
                                                         : use.physics.natureOf(Layers::of(*owner), isOneWay);
}

} // namespace

std::optional<SourceTile> tileOfGodot3(const TileSetUse& use, const TileId& id) {
    const std::string prefix = fmt::format("{}/", id.source);
    if (const std::optional<Value> texture = use.tileSet.find(prefix + "texture");
        !texture || texture->written() == "null") {
        return std::nullopt;
    }
    const bool hasSubtiles = numberOf(use.tileSet, prefix + "tile_mode", 0) != 0;
    SourceTile tile{.size = use.cellSize, .picture = pictureOfOldTile(use, prefix, id.atlas, hasSubtiles)};
    if (std::string name = textOf(use.tileSet, prefix + "name"); !name.empty()) {
        tile.traits.classes = {std::move(name)};
    }
    const Affine placement = placementOfOldTile(use, use.project.sizeOf(tile.picture).value_or(use.cellSize), id.flips);
    tile.picturePlacement = placement.after(movedBy(vectorOf(use.tileSet, prefix + "tex_offset")));
    const std::optional<Value> shapes = use.tileSet.find(prefix + "shapes");
    for (const Value& entry : shapes ? shapes->items() : std::vector<Value>()) {
        const std::optional<Value> subtile = entry.member("autotile_coord");
        if (hasSubtiles && (subtile ? subtile->vector() : Vec2{}) != Vec2{1.0 * id.atlas.column, 1.0 * id.atlas.row}) {
            continue;
        }
        const std::optional<Value> oneWay = entry.member("one_way");
        const Traits traits{.groups = namesOfLayers(use.project, Layers::of(use.node).on),
                            .nature = natureOfOldTile(use, oneWay && oneWay->flag())};
        for (Shape& shape : shapesOf(use.project.resource(entry.member("shape")),
                                     placement.after(transformIn(entry.member("shape_transform"))))
                                .shapes) {
            tile.shapes.push_back(std::move(shape));
            tile.shapeTraits.push_back(traits);
        }
    }
    return tile;
}

} // namespace graze::core::godot
