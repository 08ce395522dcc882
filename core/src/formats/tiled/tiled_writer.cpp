#include "formats/tiled/tiled_writer.h"

#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/graze/object_patch.h"
#include "formats/graze/scene_file.h"
#include "formats/import/exported.h"
#include "formats/import/role.h"
#include "formats/tiled/tiled_element.h"
#include "formats/tiled/tileset_image.h"
#include "model/limits.h"
#include "model/scene.h"

namespace graze::core {
namespace {

constexpr std::size_t imageColumns = 16;
constexpr double largestTile = 512;      // px
constexpr double largestPlain = 1 << 22; // cells; a larger map is written in chunks

/// Adds the members of a JSON object, but for `unwanted`.
void addProperties(TiledElement& element, Json object, std::initializer_list<std::string_view> unwanted = {}) {
    object.forMembers([&](std::string_view key, Json value) {
        if (std::ranges::count(unwanted, key) == 0) {
            const bool isJson = isJsonProperty(key);
            element.properties.push_back({std::string(key), isJson ? value.written() : std::string(value.text()),
                                          isJson || value.type() == JsonType::String});
        }
    });
}

/// Adds the members that `write(json)` writes.
template <class Write>
void addWritten(TiledElement& element, Write write, std::initializer_list<std::string_view> unwanted = {}) {
    std::string text;
    {
        JsonScope json(text, "{}");
        write(json);
    }
    const JsonDocument document = parseJson(std::move(text)).value();
    addProperties(element, Json(document), unwanted);
}

Vec2 gridOf(const Scene& scene) {
    const auto suits = [](double side) { return side == std::floor(side) && side <= largestTile; };
    const auto found = std::ranges::find_if(
        scene.layers, [&](const Layer& layer) { return suits(layer.cellSize.x) && suits(layer.cellSize.y); });
    return found != scene.layers.end() ? found->cellSize : Vec2{16, 16};
}

class MapWriter {
public:
    explicit MapWriter(const Scene& scene)
        : m_scene(scene), m_types(allTileTypes(*scene.tileTypes)), m_grid(gridOf(scene)) {
        for (const TileType& type : m_types) {
            m_gids.emplace(type.glyph, static_cast<std::uint32_t>(m_gids.size() + 1));
        }
        measure();
    }

    [[nodiscard]] Result<std::string> image() const {
        if (4 * m_grid.x * m_grid.y * static_cast<double>(m_types.size()) > limits::fileBytes) {
            return failure({}, "the tileset's image would be past the limit of 256 MiB. Use fewer tile types.");
        }
        return tilesetImage(m_types, imageColumns, static_cast<std::size_t>(m_grid.x),
                            static_cast<std::size_t>(m_grid.y));
    }

    /// Once `progress` is stopped, it leaves objects out.
    TiledElement map(const std::string& imageName, const Progress& progress) {
        TiledElement map{"map"};
        map.text("version", "1.8").text("orientation", "orthogonal").text("renderorder", "right-down");
        map.number("width", m_size.column).number("height", m_size.row);
        map.number("tilewidth", m_grid.x).number("tileheight", m_grid.y).flag("infinite", m_infinite);
        addSceneProperties(map);
        addTileset(map.add("tileset"), imageName);
        for (const Layer& layer : m_scene.layers) {
            addLayer(map, layer);
        }
        TiledElement& objects = startLayer(map, "objectgroup", "objects", true).text("draworder", "index");
        m_scene.objects.forEach([&](int index, const Object& object) {
            if (progress.reach(shareOf(index, m_scene.objects.size()))) {
                addObject(objects.add("object"), object);
            }
        });
        map.number("nextlayerid", m_layers + 1).number("nextobjectid", m_objects + 1);
        return map;
    }

private:
    void measure() {
        CellRange range{{0, 0}, {0, 0}};
        for (const Layer& layer : m_scene.layers) {
            if (layer.cellSize == m_grid && layer.cells.filled() > 0) {
                const CellRange extent = layer.cells.extent();
                range = range.including(extent.first).including(extent.last);
            }
        }
        if (const Box box = m_scene.world.bounds ? m_scene.world.bounds->box() : m_scene.extent(); !box.empty()) {
            const Cell corner = Layer{.cellSize = m_grid}.cellAt(box.grown(-touchTolerance).max);
            range = range.including({std::max(corner.column, 0), std::max(corner.row, 0)});
        }
        m_size = {range.last.column + 1, range.last.row + 1};
        m_infinite = range.first != Cell{} || static_cast<double>(m_size.column) * m_size.row > largestPlain ||
                     std::max(m_size.column * m_grid.x, m_size.row * m_grid.y) > limits::coordinate;
    }

    void addSceneProperties(TiledElement& map) const {
        Scene head{
            .name = m_scene.name, .world = m_scene.world, .breakpoints = m_scene.breakpoints, .takes = m_scene.takes};
        head.world.extras.clear();
        const Rect ownBox{{}, {m_size.column * m_grid.x, m_size.row * m_grid.y}};
        if (m_infinite || head.world.bounds != ownBox) { // Otherwise they follow the map, if that is resized.
            addWritten(map, [&](JsonScope& json) { json.add("bounds", head.world.bounds); });
        }
        const JsonDocument document = parseJson(writeScene(head)).value();
        addProperties(map, Json(document), {"world"});
        Json(document).forMembers([&](std::string_view key, Json value) {
            if (key == "world") {
                addProperties(map, value, {"bounds"});
            }
        });
    }

    static TiledElement& place(TiledElement& object, Vec2 at, Vec2 size, double angle = 0, bool visible = true) {
        object.number("x", at.x).number("y", at.y).number("width", size.x).number("height", size.y);
        return object.number("rotation", angle).flag("visible", visible);
    }

    void addTileset(TiledElement& tileset, const std::string& imageName) const {
        const std::size_t rows = (m_types.size() + imageColumns - 1) / imageColumns;
        tileset.number("firstgid", 1)
            .text("name", "graze")
            .number("tilewidth", m_grid.x)
            .number("tileheight", m_grid.y);
        tileset.number("tilecount", static_cast<double>(rows * imageColumns)).number("columns", imageColumns);
        tileset.number("margin", 0).number("spacing", 0);
        tileset.add("image")
            .text("source", imageName)
            .number("width", imageColumns * m_grid.x)
            .number("height", static_cast<double>(rows) * m_grid.y);
        for (TileType type : m_types) {
            TiledElement& tile = tileset.add("tile").number("id", m_gids.at(type.glyph) - 1);
            TileType defaults;
            defaults.surface.solid = !type.surface.solid; // So that it is always written.
            addWritten(tile, [&](JsonScope& json) {
                json.add("glyph", toUtf8(type.glyph));
                json.addFields(fieldsOf(type), fieldsOf(defaults));
            });
            TiledElement& shapes =
                tile.add("objectgroup").text("draworder", "index").number("opacity", 1).flag("visible", true);
            if (type.polygons.empty()) {
                place(shapes.add("object").number("id", 1), {}, m_grid);
            }
            for (Polygon& polygon : type.polygons) {
                for (Vec2& point : polygon) {
                    point = {point.x * m_grid.x, point.y * m_grid.y};
                }
                const auto id = static_cast<double>(shapes.children.size() + 1);
                place(shapes.add("object").number("id", id), {}, {}).add("polygon").points = polygon;
            }
        }
    }

    TiledElement& startLayer(TiledElement& map, std::string_view tag, const std::string& name, bool visible) {
        TiledElement& layer = map.add(tag).number("id", ++m_layers).text("name", name);
        return layer.number("x", 0).number("y", 0).number("opacity", 1).flag("visible", visible);
    }

    void fill(TiledElement& element, const TileGrid& cells, Cell first, Cell size) const {
        element.number("width", size.column).number("height", size.row);
        element.width = static_cast<std::size_t>(size.column);
        element.gids.resize(element.width * static_cast<std::size_t>(size.row));
        cells.forCells({first, {first.column + size.column - 1, first.row + size.row - 1}},
                       [&](Cell cell, Glyph glyph) {
                           element.gids[static_cast<std::size_t>(cell.row - first.row) * element.width +
                                        static_cast<std::size_t>(cell.column - first.column)] = m_gids.at(glyph);
                       });
    }

    void addLayer(TiledElement& map, Layer layer) {
        const bool onGrid = layer.cellSize == m_grid;
        TiledElement& element = startLayer(map, onGrid ? "layer" : "objectgroup", layer.id, layer.visible);
        element.number("offsetx", layer.offset.x).number("offsety", layer.offset.y);
        Layer defaults{.cellSize = m_grid};
        addWritten(element, [&](JsonScope& json) { json.addFields(fieldsOf(layer), fieldsOf(defaults)); },
                   {"id", "offset", "visible", "imported"});
        if (!onGrid) { // A map has one grid, so these cells become tile objects.
            layer.cells.forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
                const Vec2 foot{cell.column * layer.cellSize.x, (cell.row + 1) * layer.cellSize.y};
                place(element.add("object").number("id", ++m_objects).number("gid", m_gids.at(glyph)), foot,
                      layer.cellSize);
            });
        } else if (!m_infinite) {
            fill(element, layer.cells, {}, m_size);
        } else {
            addChunks(element, layer.cells);
        }
    }

    /// Parsers of JSON, such as Phaser's, make the layer as large as it says, and lay the chunks in from its start.
    void addChunks(TiledElement& element, const TileGrid& cells) const {
        constexpr int side = TileGrid::chunkSide;
        std::optional<CellRange> all;
        cells.forChunks(CellRange::all(), [&](const CellRange& part, const TileGrid::Chunk&) {
            const Cell first = part.first;
            fill(element.add("chunk").number("x", first.column).number("y", first.row), cells, first, {side, side});
            all = all.value_or(CellRange{first, first})
                      .including(first)
                      .including({first.column + side - 1, first.row + side - 1});
        });
        const auto [first, last] = all.value_or(CellRange{{0, 0}, {side - 1, side - 1}});
        element.number("startx", first.column).number("starty", first.row);
        element.number("width", last.column + 1 - first.column).number("height", last.row + 1 - first.row);
    }

    static void addShape(TiledElement& element, const Shape& shape, bool visible, JsonScope& json) {
        const Vec2 size = shape.size;
        if (shape.kind == ShapeKind::Circle) {
            const Vec2 half{shape.radius, shape.radius};
            place(element, shape.at - half, half * 2, 0, visible).add("ellipse");
            if (shape.at - half + half != shape.at) {
                json.add("centre", shape.at);
            }
            if (shape.angle != 0) {
                json.add("angle", shape.angle);
            }
            return;
        }
        const bool boxed = shape.kind == ShapeKind::Rect || shape.kind == ShapeKind::Capsule;
        place(element, shape.at, boxed ? size : Vec2{}, shape.angle, visible);
        if (shape.kind == ShapeKind::Spike) {
            element.add("polygon").points = {{0, -size.x / 2}, {size.y, 0}, {0, size.x / 2}};
        } else if (shape.kind != ShapeKind::Rect) {
            const bool hasPoints = shape.kind == ShapeKind::Polygon || shape.kind == ShapeKind::Polyline;
            element.add(keyword(shape.kind)).points = hasPoints ? shape.points : std::vector<Vec2>{};
        }
        if (shape.kind == ShapeKind::Spike || shape.kind == ShapeKind::Capsule) {
            json.add("shape", shape.kind);
        }
    }

    void addObject(TiledElement& element, const Object& object) {
        element.number("id", ++m_objects)
            .text("name", object.id)
            .text("type", std::string(classOf(rolesOf(object).front())));
        Object plain = Object::of(object.shape.kind);
        plain.id = object.id;
        plain.shape = object.shape;
        plain.surface.solid = !object.surface.solid; // So that it is always written.
        addWritten(element,
                   [&](JsonScope& json) {
                       addShape(element, object.shape, object.visible, json);
                       json.addExtras(patchBetween(plain, object));
                   },
                   {"visible", "imported"});
    }

    const Scene& m_scene;
    std::vector<TileType> m_types;
    std::map<Glyph, std::uint32_t> m_gids;
    Vec2 m_grid;
    Cell m_size; ///< Columns and rows.
    bool m_infinite = false;
    int m_layers = 0;
    int m_objects = 0;
};

std::filesystem::path tilesetImageFor(const std::filesystem::path& map) {
    return std::filesystem::path(map) += ".tiles.png";
}

template <class Serialise>
Result<void> writeTiled(const WriteRequest& request, Serialise serialise, const Progress& progress) {
    const std::filesystem::path& path = request.path;
    MapWriter writer(request.scene);
    const TiledElement map = writer.map(pathText(tilesetImageFor(path).filename()), progress.stage(0, 0.5));
    if (!progress.reach(0.5)) {
        return cancellation();
    }
    const Result<std::string> text = serialise(map);
    if (!progress.reach(1)) {
        return cancellation();
    }
    const Result<std::string> image = text ? writer.image() : text;
    if (!image) {
        return tl::unexpected(image.error());
    }
    return writeFileAtomically(path, *text).and_then([&] {
        return writeFileAtomically(tilesetImageFor(path), *image).map_error([&](const Problem& problem) {
            return Problem{pathText(tilesetImageFor(path)),
                           "the map is written, but its image is not. It " + problem.cause};
        });
    });
}

} // namespace

Result<std::string> writeTiledXml(const WriteRequest& request, const Progress& progress) {
    return writeTiled(request, asXml, progress).map([] { return std::string(); });
}

Result<std::string> writeTiledJson(const WriteRequest& request, const Progress& progress) {
    return writeTiled(request, asJson, progress).map([] { return std::string(); });
}

} // namespace graze::core
