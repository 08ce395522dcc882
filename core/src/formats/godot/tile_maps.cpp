#include "formats/godot/tile_maps.h"

#include "formats/godot/tile_sets.h"
#include "formats/godot/words.h"
#include "formats/import/placement.h"
#include "model/fields.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

void checkIsSquare(const SceneNode& node, const Section& tileSet) {
    const auto refuse = [](const std::optional<Value>& value, double square,
                           std::initializer_list<std::string_view> names) {
        if (value && value->number() != square) {
            const auto index =
                static_cast<std::size_t>(std::clamp(value->number(), 0.0, static_cast<double>(names.size() - 1)));
            value->fail(fmt::format(
                "the tiles are {}, and Graze opens only square ones. Draw the collision with those, or with bodies.",
                names.begin()[index]));
        }
    };
    refuse(tileSet.find("tile_shape"), 0, {"square", "isometric", "half-offset squares", "hexagonal"});
    refuse(node.find("mode"), 0, {"square", "isometric", "of a custom shape"});
    refuse(node.find("cell_half_offset"), 2, {"half-offset squares"});
}

class LayerReader {
public:
    LayerReader(const TileSetUse& use, const CellLayer& cells) : m_use(use), m_cells(cells), m_map(use.project.map()) {}

    SourceLayer read() {
        const SceneNode& node = m_use.node;
        const Affine& world = node.world;
        m_layer.labels = node.parent != nullptr ? labelsOf(node, m_use.project) : std::vector<Label>{{node.name, {}}};
        if (!m_cells.name.empty()) {
            m_layer.labels.push_back({m_cells.name, {}});
        }
        m_layer.visible = node.isVisible;
        m_layer.stretches = true;
        if (world.x.y == 0 && world.y.x == 0 && world.x.x > 0 && world.y.y > 0) {
            m_layer.cellSize = world.along(m_use.cellSize);
            m_layer.offset = world.origin;
            m_layer.sheets.emplace_back();
        }
        m_path = m_layer.path();
        forCellsOf(m_cells, [this](const PlacedCell& cell) { add(cell); });
        return std::move(m_layer);
    }

private:
    void add(const PlacedCell& cell) {
        const auto [known, isNew] = m_tiles.try_emplace(cell.tile);
        known->second = isNew ? addTile(cell.tile) : known->second;
        if (!known->second) {
            return;
        }
        if (m_layer.sheets.empty()) {
            addAsObject(cell.at, *known->second);
        } else {
            const Glyph packed = TileUse{*known->second}.packed();
            m_map.addCells(m_layer.sheets.front().cells, cell.at, {&packed, 1});
        }
    }

    std::optional<std::size_t> addTile(const TileId& id) {
        std::optional<SourceTile> tile = m_cells.isOld() ? tileOfGodot3(m_use, id) : tileOfGodot4(m_use, id);
        if (!tile) {
            const Section* source = m_use.project.resource(m_use.tileSet.find(fmt::format("sources/{}", id.source)));
            if (source == nullptr || typeOf(*source) != "TileSetScenesCollectionSource") {
                m_map.notes.addOnce(
                    m_path, "some cells name a tile that the tile set no longer has. They are empty, as in Godot.");
            }
            return std::nullopt;
        }
        tile->traits.nature = Nature::Inert;
        m_map.copiedBytes += sizeof(SourceTile);
        for (const Shape& shape : tile->shapes) {
            m_map.countCopy({}, tile->traits, shape.points.size());
        }
        return m_map.addTile(std::move(*tile));
    }

    /// A scene's layers are upright, so a cell of one that is not becomes an object.
    void addAsObject(Cell cell, std::size_t index) {
        const SourceTile& tile = m_map.tiles[index];
        const Affine placement =
            m_use.node.world.after(movedBy({cell.column * m_use.cellSize.x, cell.row * m_use.cellSize.y}));
        m_map.countObject();
        m_layer.sprites.push_back({tile.picture, placement.after(tile.picturePlacement)});
        if (tile.shapes.empty() || cross(placement.x, placement.y) == 0) {
            return;
        }
        SourceObject& object =
            m_layer.objects.emplace_back(SourceObject{.id = fmt::format("{}@{},{}", m_path, cell.column, cell.row),
                                                      .traits = tile.traits,
                                                      .tile = index,
                                                      .visible = false});
        for (const Shape& shape : tile.shapes) {
            m_map.countCopy(object.id, tile.traits, shape.points.size() + 4);
            object.shapes.push_back(transformed(shape, placement));
        }
    }

    const TileSetUse& m_use;
    const CellLayer& m_cells;
    SourceMap& m_map;
    SourceLayer m_layer;
    std::string m_path;
    std::map<TileId, std::optional<std::size_t>> m_tiles;
};

} // namespace

std::vector<Stacked> readTileMap(const SceneNode& node, Project& project, const Physics& physics) {
    const std::vector<CellLayer> all = cellLayersOf(node);
    const Section* tileSet = all.empty() ? nullptr : project.resource(node.find("tile_set"));
    if (tileSet == nullptr) {
        if (!all.empty()) {
            project.map().notes.add(node.path(), "a tile map with no tile set is left out.");
        }
        return {};
    }
    checkIsSquare(node, *tileSet);
    const Vec2 size =
        all.front().isOld() ? vectorOf(node, "cell_size", {64, 64}) : vectorOf(*tileSet, "tile_size", {16, 16});
    if (rangeFault(size.x, Quantity::Size) || rangeFault(size.y, Quantity::Size)) {
        node.sections.back()->fail(fmt::format("its cells measure {} px. Give them a size.", roundedText(size)));
    }
    if (flagOf(node, "compatibility_mode")) {
        project.map().notes.add(
            node.path(),
            "compatibility_mode is left out, so tiles that are not of the cell's size may lie elsewhere in Godot.");
    }
    const TileSetUse use{project, node, *tileSet, physics, size};
    std::vector<Stacked> layers;
    for (const CellLayer& cells : all) {
        if (cells.isEnabled) {
            layers.push_back({node.z + cells.z, LayerReader(use, cells).read()});
        }
    }
    return layers;
}

} // namespace graze::core::godot
