#include "formats/godot/tile_sets.h"
#include "formats/godot/words.h"
#include "formats/import/placement.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

/// `base` is the keys' start for the atlas cell, and `own` that for its alternative.
void addPicture(SourceTile& tile, const TileSetUse& use, const Section& atlas, const TileId& id,
                const std::string& base, const std::string& own) {
    const Vec2 region = vectorOf(atlas, "texture_region_size", {16, 16});
    const Vec2 gap = vectorOf(atlas, "separation");
    const Vec2 pitch = region + gap;
    const Vec2 cells = vectorOf(atlas, base + "size_in_atlas", {1, 1});
    tile.picture = use.project.picture(atlas.find("texture"));
    tile.picture.part = {tile.picture.part.at + vectorOf(atlas, "margins") +
                             Vec2{id.atlas.column * pitch.x, id.atlas.row * pitch.y},
                         Vec2{cells.x * pitch.x, cells.y * pitch.y} - gap};
    const unsigned flips = (flagOf(atlas, own + "flip_h") ? TileUse::horizontal : 0) |
                           (flagOf(atlas, own + "flip_v") ? TileUse::vertical : 0) |
                           (flagOf(atlas, own + "transpose") ? TileUse::diagonal : 0);
    const Vec2 origin = vectorOf(atlas, own + "texture_origin", vectorOf(atlas, own + "texture_offset"));
    tile.picturePlacement =
        movedBy(use.cellSize / 2 - origin).after(flipped(flips ^ id.flips)).after(movedBy(tile.picture.part.size / -2));
}

void addPolygons(SourceTile& tile, const TileSetUse& use, const Section& atlas, unsigned flips,
                 const std::string& own) {
    constexpr std::string_view ending = "points";
    const std::string prefix = own + "physics_layer_";
    const Affine placement = movedBy(use.cellSize / 2).after(flipped(flips));
    for (const Pair& property : atlas.startingWith(prefix)) {
        const std::string layer = fmt::format("physics_layer_{}/", indexAfter(property.key, prefix));
        if (!property.key.ends_with(ending) || use.tileSet.startingWith(layer).empty()) {
            continue;
        }
        std::vector<Vec2> points = Value(*atlas.file, property.value).points();
        if (points.size() < 3) {
            continue;
        }
        const Layers layers = Layers::of(use.tileSet, layer);
        const bool isOneWay =
            flagOf(atlas, std::string(property.key.substr(0, property.key.size() - ending.size())) + "one_way");
        tile.shapes.push_back(transformed({.kind = ShapeKind::Polygon, .points = std::move(points)}, placement));
        tile.shapeTraits.push_back(
            {.groups = namesOfLayers(use.project, layers.on), .nature = use.physics.natureOf(layers, isOneWay)});
        tile.conveyor = tile.conveyor ? tile.conveyor : conveyorOf(vectorOf(atlas, own + layer + "linear_velocity"));
    }
}

/// A text, such as a "type" of "spike", is a class as well.
void addCustomData(Traits& traits, const TileSetUse& use, const Section& atlas, const std::string& own) {
    const std::string prefix = own + "custom_data_";
    std::vector<Property> properties;
    for (const Pair& data : atlas.startingWith(prefix)) {
        const std::string name =
            textOf(use.tileSet, fmt::format("custom_data_layer_{}/name", indexAfter(data.key, prefix)));
        const Property& property = properties.emplace_back(propertyOf(name, Value(*atlas.file, data.value)));
        if (data.value.starts_with('"') && !property.text.empty()) {
            traits.classes.push_back(property.text);
        }
    }
    traits.add(std::move(properties));
}

} // namespace

std::optional<SourceTile> tileOfGodot4(const TileSetUse& use, const TileId& id) {
    const Section* source = use.project.resource(use.tileSet.find(fmt::format("sources/{}", id.source)));
    const std::string base = fmt::format("{}:{}/", id.atlas.column, id.atlas.row);
    const std::string own = fmt::format("{}{}/", base, id.alternative);
    if (source == nullptr || (!source->find(own.substr(0, own.size() - 1)) && source->startingWith(own).empty())) {
        return std::nullopt;
    }
    SourceTile tile{.size = use.cellSize};
    addPicture(tile, use, *source, id, base, own);
    if (flagOf(use.node, "collision_enabled", true)) {
        addPolygons(tile, use, *source, id.flips, own);
    }
    addCustomData(tile.traits, use, *source, own);
    return tile;
}

} // namespace graze::core::godot
