#include "formats/ldtk/ldtk_levels.h"

#include "formats/import/import_request.h"
#include "model/limits.h"
#include "motions/path/path.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

constexpr auto mostPixels = static_cast<std::int64_t>(limits::coordinate);

Vec2 pairOf(const Node& node, std::string_view key) {
    const std::vector<double> parts = node.numbers(key, 2);
    return {parts[0], parts[1]};
}

/// A reference to an entity becomes a target, and a list of points a path from the cell whose top left is `place`.
void readLinks(const Node& value, const Layer& grid, Vec2 place, SourceObject& object) {
    Path path;
    const auto read = [&](const Node& item, bool isListed) {
        if (!item.isJson(JsonType::Object)) {
            return;
        }
        if (item.raw("entityIid")) {
            object.targets.push_back(item.text("entityIid"));
        } else if (isListed && item.raw("cx") && item.raw("cy")) {
            const Vec2 cell{parseNumber(*item.raw("cx")).value_or(0), parseNumber(*item.raw("cy")).value_or(0)};
            const Vec2 step = Vec2{cell.x * grid.cellSize.x, cell.y * grid.cellSize.y} - place;
            if (length(step) <= limits::coordinate && (step != Vec2{} || !path.points.empty()) &&
                path.points.size() < limits::points) {
                path.points.push_back(step + Vec2{});
            }
        }
    };
    value.isJson(JsonType::Array) ? value.forItems([&](const Node& item) { read(item, true); }) : read(value, false);
    if (!path.points.empty() && kindOf(object.motion) == MotionKind::Still) {
        object.motion = std::move(path);
    }
}

class LevelReader {
public:
    LevelReader(const SourceFile& project, const LdtkDefinitions& definitions, const Progress& progress)
        : m_project(project), m_definitions(definitions), m_progress(progress) {}

    void add(const Node& entry, Vec2 corner, const std::string& label) {
        std::unique_ptr<SourceFile> own;
        if (!entry.child("layerInstances") && !entry.text("externalRelPath").empty()) {
            m_map.files.push_back(m_project.resolve(entry.text("externalRelPath")));
            own = SourceFile::referredTo(entry, m_map.files.back(), "level file");
        }
        const Node level = own ? own->root() : entry;
        if (!level.child("layerInstances")) {
            level.fail("the level has no layers. Save the project again from LDtk.");
        }
        m_box = m_box.joined({corner, corner + sizeOfLevel(level)});
        m_map.rooms.push_back({label, {corner, sizeOfLevel(level)}, level.text("__bgColor")});
        addBackground(level, corner);
        std::vector<Node> layers;
        level.forEach("layerInstances", [&](const Node& layer) { layers.push_back(layer); });
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) { // LDtk lists the top one first.
            reachOrStop(m_progress, 0.3);
            addLayer(*layer, corner, label);
        }
    }

    SourceMap finish() {
        m_map.bounds = Rect{m_box.min, m_box.size()};
        for (const auto& [uid, kind] : m_definitions.layers) {
            SourceLayer& layer = m_map.definitions.emplace_back(SourceLayer{.labels = {{kind.name, {}}}});
            TileGrid& cells = layer.sheets.emplace_back().cells;
            for (const auto& value : kind.values) {
                cells.set({static_cast<int>(cells.filled()), 0}, valueUse(uid, value.first));
            }
        }
        SourceLayer& layer = m_map.definitions.emplace_back(SourceLayer{.labels = {{}}});
        for (const auto& entity : m_definitions.entities) {
            layer.objects.push_back({.traits = {{entity.second.name}, {}, entity.second.tags}, .shapes = {Shape{}}});
        }
        return std::move(m_map);
    }

private:
    int imageOf(const std::string& written) {
        const auto [found, isNew] = m_images.try_emplace(written, -1);
        if (isNew && !written.empty()) {
            found->second = m_map.addImage({m_project.resolve(written), {}});
        }
        return found->second;
    }

    void addBackground(const Node& level, Vec2 corner) {
        if (const std::optional<Node> place = level.child("__bgPos")) {
            const std::vector<double> crop = place->numbers("cropRect", 4);
            m_map.layers.push_back(
                {.labels = {{}},
                 .offset = corner + pairOf(*place, "topLeftPx"),
                 .picture = {imageOf(level.text("bgRelPath")), {{crop[0], crop[1]}, {crop[2], crop[3]}}},
                 .pictureScale = pairOf(*place, "scale")});
        }
    }

    void addLayer(const Node& node, Vec2 corner, const std::string& label) {
        const std::string type(trimmed(node.text("__type")));
        const auto grid = static_cast<double>(node.whole("__gridSize", std::nullopt, 1, mostPixels));
        const Vec2 offset{node.number("__pxTotalOffsetX", node.number("pxOffsetX", 0)),
                          node.number("__pxTotalOffsetY", node.number("pxOffsetY", 0))};
        const auto kind = m_definitions.layers.find(uidOf(node, "layerDefUid"));
        SourceLayer layer{.labels = {{node.text("__identifier"), {}}},
                          .level = label,
                          .cellSize = {grid, grid},
                          .offset = corner + offset,
                          .opacity = std::clamp(node.number("__opacity", 1), 0.0, 1.0),
                          .visible = node.flag("visible", true),
                          .hasParallax = kind != m_definitions.layers.end() && kind->second.hasParallax};
        const bool isIntGrid = equalsIgnoringCase(type, "IntGrid");
        m_map.cellSize = isIntGrid || !m_hasIntGrid ? layer.cellSize : m_map.cellSize;
        if (isIntGrid) {
            m_map.layers.push_back(layer);
            m_hasIntGrid = true;
            readValues(node, m_map.layers.back());
            layer.isSkin = true;
        }
        layer.isArt = layer.isSkin || equalsIgnoringCase(type, "AutoLayer");
        readTiles(node, layer);
        node.forEach("entityInstances",
                     [&](const Node& entity) { layer.objects.push_back(readEntity(entity, layer)); });
        if (!layer.isSkin || !layer.sheets.empty()) {
            m_map.layers.push_back(std::move(layer));
        }
    }

    Glyph valueUse(std::int64_t layer, std::int64_t value) {
        const auto [found, isNew] = m_values.try_emplace({layer, value});
        if (isNew) {
            SourceTile tile{.kind = SourceTile::Kind::IntGridValue, .value = value};
            if (const auto kind = m_definitions.layers.find(layer);
                kind != m_definitions.layers.end() && kind->second.values.contains(value)) {
                tile.valueName = kind->second.values.at(value).name;
                tile.traits.groups = kind->second.values.at(value).groups;
            }
            found->second = TileUse{m_map.addTile(std::move(tile))}.packed();
        }
        return found->second;
    }

    void readValues(const Node& node, SourceLayer& layer) {
        const std::int64_t uid = uidOf(node, "layerDefUid");
        const std::int64_t width = node.whole("__cWid", std::nullopt, 1, mostPixels);
        const std::int64_t count = width * node.whole("__cHei", std::nullopt, 1, mostPixels);
        TileGrid& cells = layer.sheets.emplace_back().cells;
        const auto put = [&](std::int64_t index, std::int64_t value) {
            const Glyph use = value > 0 ? valueUse(uid, value) : emptyGlyph;
            m_map.addCells(cells, {static_cast<int>(index % width), static_cast<int>(index / width)}, {&use, 1});
        };
        const std::optional<Node> list = node.child("intGridCsv");
        if (!list) {
            node.forEach("intGrid", [&](const Node& cell) { // Before 0.8, with values from 0.
                put(cell.whole("coordId", std::nullopt, 0, count - 1),
                    cell.whole("v", std::nullopt, -1, mostLdtkId) + 1);
            });
            return;
        }
        if (list->isJson(JsonType::Array) && static_cast<std::int64_t>(list->json()->size()) != count) {
            list->fail(fmt::format("the layer's data has {} cells, but its size says {}. Save the project again from "
                                   "LDtk, or restore a copy.",
                                   list->json()->size(), count));
        }
        std::int64_t index = 0;
        node.forEach("intGridCsv", [&](const Node& cell) {
            const double value = parseNumber(cell.content()).value_or(0.5);
            if (value != std::floor(value) || std::abs(value) > mostLdtkId) {
                cell.fail("this is no IntGrid value. Write a whole number.");
            }
            put(index++, static_cast<std::int64_t>(value));
        });
    }

    std::size_t tileOf(const Node& layer, const Node& placed, double grid) {
        const std::int64_t uid = uidOf(layer, "__tilesetDefUid");
        const Vec2 corner = pairOf(placed, "src");
        const std::int64_t id = uidOf(placed, "t");
        const auto [found, isNew] = m_tiles.try_emplace({uid, id, corner.x, corner.y});
        if (isNew) {
            static const LdtkDefinitions::Tileset unknown;
            const auto known = m_definitions.tilesets.find(uid);
            const LdtkDefinitions::Tileset& tileset = known != m_definitions.tilesets.end() ? known->second : unknown;
            const double side = tileset.grid >= 1 ? tileset.grid : grid;
            SourceTile tile{.size = {side, side}};
            tile.picture = {imageOf(tileset.image.empty() ? layer.text("__tilesetRelPath") : tileset.image),
                            {corner, tile.size}};

            if (const auto tags = tileset.tags.find(id); tags != tileset.tags.end()) {
                tile.traits.classes = tags->second;
            }
            found->second = m_map.addTile(std::move(tile));
        }
        return found->second;
    }

    void readTiles(const Node& node, SourceLayer& layer) {
        const Layer grid{.cellSize = layer.cellSize};
        std::map<Cell, std::size_t> heights; // Of the stack in each cell.
        std::map<std::tuple<std::size_t, double, double>, TileGrid> sheets;
        const auto put = [&](const Node& placed) {
            const std::int64_t flips = placed.whole("f", 0, 0, 3);
            const TileUse use{tileOf(node, placed, grid.cellSize.x), ((flips & 1) != 0 ? TileUse::horizontal : 0) |
                                                                         ((flips & 2) != 0 ? TileUse::vertical : 0)};
            const Vec2 at = pairOf(placed, "px");
            const Cell cell = grid.cellAt(at + grid.cellSize / 2);
            // LDtk hangs a tile from its top left, and a cell rests it on its bottom left.
            const Vec2 shift = at - grid.placeOf(cell) + Vec2{0, m_map.tiles[use.tile].size.y - grid.cellSize.y};
            const Glyph packed = use.packed();
            m_map.addCells(sheets[{heights[cell]++, shift.x, shift.y}], cell, {&packed, 1});
        };
        node.forEach("autoLayerTiles", put);
        node.forEach("gridTiles", put);
        for (auto& [key, cells] : sheets) {
            layer.sheets.push_back({{std::get<1>(key), std::get<2>(key)}, std::move(cells)});
        }
    }

    SourceObject readEntity(const Node& node, const SourceLayer& layer) {
        m_map.countObject();
        Vec2 size = layer.cellSize;
        Vec2 pivot;
        std::vector<std::string> tags = tagsOf(node, "__tags");
        if (const auto kind = m_definitions.entities.find(uidOf(node, "defUid"));
            kind != m_definitions.entities.end()) {
            const Node& definition = kind->second.node; // Old files say these only here.
            tags = node.child("__tags") ? tags : kind->second.tags;
            size = {definition.number("width", size.x), definition.number("height", size.y)};
            pivot = {definition.number("pivotX", 0), definition.number("pivotY", 0)};
        }
        size = {node.number("width", size.x, Quantity::Distance), node.number("height", size.y, Quantity::Distance)};
        pivot = node.child("__pivot") ? pairOf(node, "__pivot") : pivot;
        const Vec2 at = pairOf(node, "px");
        SourceObject object{.id = node.text("iid"), .traits = {{node.text("__identifier")}, {}, std::move(tags)}};
        m_map.countCopy({}, object.traits);
        object.shapes = {{.at = layer.offset + at - Vec2{pivot.x * size.x, pivot.y * size.y}, .size = size}};
        if (object.id.empty()) {
            const Vec2 cell = pairOf(node, "__grid");
            object.id = fmt::format("{}{}{},{}", layer.level, layer.level.empty() ? "" : "/", numberText(cell.x),
                                    numberText(cell.y));
        }
        const Layer grid{.cellSize = layer.cellSize};
        // An entity that stands on the bottom of a cell is in that cell, and not in the one below.
        const Vec2 cellPlace = grid.placeOf(grid.cellAt(at - pivot / 2));
        std::vector<Property> fields;
        node.forEach("fieldInstances", [&](const Node& field) {
            if (const std::optional<Node> value = field.child("__value")) {
                readLinks(*value, grid, cellPlace, object);
                const auto says = [&](std::string_view word, double number) {
                    return equalsIgnoringCase(value->content(), word) || parseNumber(value->content()) == number;
                };
                fields.push_back(
                    {field.text("__identifier"), value->json()->written(), false, says("true", 1), says("false", 0)});
            }
        });
        object.traits.add(std::move(fields));
        return object;
    }

    const SourceFile& m_project;
    const LdtkDefinitions& m_definitions;
    const Progress& m_progress;
    SourceMap m_map;
    Box m_box;
    bool m_hasIntGrid = false;
    std::map<std::string, int> m_images;
    std::map<std::pair<std::int64_t, std::int64_t>, Glyph> m_values;
    std::map<std::tuple<std::int64_t, std::int64_t, double, double>, std::size_t> m_tiles;
};

} // namespace

Vec2 sizeOfLevel(const Node& level) {
    return {level.number("pxWid", std::nullopt, Quantity::Size), level.number("pxHei", std::nullopt, Quantity::Size)};
}

SourceMap readLdtkLevels(const SourceFile& project, const LdtkDefinitions& definitions,
                         std::span<const PlacedLevel> levels, const Progress& progress) {
    LevelReader reader(project, definitions, progress);
    for (const PlacedLevel& level : levels) {
        reader.add(level.entry, level.corner, level.label);
    }
    return reader.finish();
}

} // namespace graze::core
