#include "formats/tiled/tiled_reader.h"

#include "formats/import/import_request.h"
#include "formats/import/input_file.h"
#include "formats/import/placement.h"
#include "formats/tiled/tile_data.h"
#include "formats/tiled/tiled_parts.h"
#include "formats/tiled/tiled_project.h"
#include "formats/tiled/tiled_properties.h"
#include "formats/tiled/tiled_world.h"
#include "geometry/trig.h"
#include "model/limits.h"
#include "model/scene.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// Empty cells cost no memory but still have to be inflated, so they have a limit of their own.
constexpr std::size_t mostStatedCells = 4 * limits::cells;

/// The filled cells of a larger layer are counted before any takes memory.
constexpr std::size_t largeLayer = 1 << 22; // cells

void checkIsOrthogonalMap(const Node& root) {
    if (root.is("tileset") || root.is("template") || (!root.child("layers") && root.raw("tilecount"))) {
        root.fail(fmt::format("this is a Tiled {}, not a map. Open a map that uses it.",
                              root.is("template") ? "template" : "tileset"));
    }
    if (root.isXml() ? !root.is("map") : !root.child("layers")) {
        root.fail("this is no Tiled map, LDtk project or Graze scene. Check that it is the right file.");
    }
    const std::string orientation = root.text("orientation");
    if (!orientation.empty() && !equalsIgnoringCase(orientation, "orthogonal")) {
        root.fail(
            fmt::format("the map is {}, and Graze opens only orthogonal maps. Draw its collision in one of those.",
                        inQuotes(orientation)));
    }
}

Box boxOfCells(const SourceLayer& layer) {
    const CellRange cells = layer.sheets.empty() ? CellRange{} : layer.sheets.front().cells.extent();
    return cells.empty() ? Box{} : Layer{.cellSize = layer.cellSize, .offset = layer.offset}.boxOf(cells);
}

class TiledReader {
public:
    TiledReader(const Node& root, SourceMap& map, const Progress& progress)
        : m_root(root), m_map(map), m_progress(progress), m_parts(root, map) {}

    void read() {
        SourceLayer top;
        top.cellSize = m_map.cellSize;
        readLayers(m_root, top);
        if (m_root.flag("infinite", false)) {
            Box box;
            for (const SourceLayer& layer : m_map.layers) {
                box = box.joined(boxOfCells(layer));
            }
            m_map.bounds = box.empty() ? std::nullopt : std::optional(Rect{box.min, box.size()});
        } else if (const CellRange cells = rangeOf(m_root, {}); !cells.empty()) {
            m_map.bounds = Rect{{}, Layer{.cellSize = m_map.cellSize}.boxOf(cells).max};
        }
    }

private:
    /// The cells that the width and height of `node` span from `first`.
    [[nodiscard]] CellRange rangeOf(const Node& node, Cell first) const {
        const auto side = [&](std::string_view key, int start, double cell) {
            const std::int64_t count = node.whole(key, m_root.number(key, 0, Quantity::None), 0, limits::cellIndex);
            if (static_cast<double>(std::max<std::int64_t>(start + count, -start)) * cell > limits::coordinate) {
                node.fail("the cells reach past the limit of ±10,000,000 px. Split the level.");
            }
            return static_cast<int>(start + count - 1);
        };
        return {first, {side("width", first.column, m_map.cellSize.x), side("height", first.row, m_map.cellSize.y)}};
    }

    void readLayers(const Node& owner, const SourceLayer& group) {
        if (group.labels.size() >= limits::nesting) {
            owner.fail("groups are nested past the limit of 64. Flatten them.");
        }
        owner.forEach({}, "layers", [&](const Node& node) {
            const bool tiles = node.is("layer") || node.is("tilelayer");
            if (!tiles && !node.is("objectgroup") && !node.is("imagelayer") && !node.is("group")) {
                if (!node.isXml()) {
                    m_map.notes.add("layer " + inQuotes(node.text("name")), "a layer of unknown type is left out.");
                }
                return;
            }
            SourceLayer layer = layerIn(group, node);
            if (node.is("group")) {
                readLayers(node, layer);
                return;
            }
            if (tiles) {
                readCells(node, layer);
            } else if (node.is("objectgroup")) {
                readObjects(node, layer);
            } else {
                layer.picture = {readTiledImage(node, m_map).image, {}};
            }
            m_map.layers.push_back(std::move(layer));
        });
    }

    SourceLayer layerIn(const SourceLayer& group, const Node& node) {
        for (const Label& outer : group.labels) {
            m_map.countCopy(outer.name, outer.traits);
        }
        SourceLayer layer = group;
        Label& label = layer.labels.emplace_back();
        label.name = node.text("name");
        readTiledTraits(node, label.traits, false);
        const Vec2 old = node.is("imagelayer") ? Vec2{node.number("x", 0), node.number("y", 0)} : Vec2{};
        layer.offset = group.offset + Vec2{node.number("offsetx", old.x), node.number("offsety", old.y)};
        layer.opacity *= std::clamp(node.number("opacity", 1), 0.0, 1.0);
        layer.visible = group.visible && node.flag("visible", true);
        layer.hasParallax = group.hasParallax || node.number("parallaxx", 1) != 1 || node.number("parallaxy", 1) != 1;
        return layer;
    }

    void readCells(const Node& node, SourceLayer& layer) {
        TileGrid& cells = layer.sheets.emplace_back().cells;
        const std::optional<Node> holder = node.isXml() ? node.child("data") : node;
        if (!holder) {
            return;
        }
        const auto readBlock = [&](const Node& frame, const Node& block) {
            const auto start = [&](std::string_view key) {
                return static_cast<int>(frame.whole(key, 0, -limits::cellIndex, limits::cellIndex));
            };
            const std::optional<Node> data = block.isXml() ? block : block.child("data");
            if (!data) {
                block.fail("the layer has no data. Save the map again from Tiled.");
            }
            placeCells({*data, holder->text("encoding"), holder->text("compression")},
                       rangeOf(frame, {start("x"), start("y")}), cells);
        };
        const bool hasChunks = holder->child(node.isXml() ? "chunk" : "chunks").has_value();
        const bool isBare =
            node.isXml() ? trimmed(holder->content()).empty() && !holder->child("tile") : !node.child("data");
        if (hasChunks) {
            holder->forEach("chunk", "chunks", [&](const Node& chunk) { readBlock(chunk, chunk); });
        } else if (!isBare || !m_root.flag("infinite", false)) {
            readBlock(node, *holder);
        }
    }

    void placeCells(TileData data, const CellRange& range, TileGrid& cells) {
        const auto width = static_cast<std::size_t>(range.last.column + 1 - range.first.column);
        data.cells = width * static_cast<std::size_t>(range.last.row + 1 - range.first.row);
        m_statedCells += data.cells;
        if (m_statedCells > mostStatedCells) {
            data.data.fail("the layers are past the limit of 256 million cells, of which 64 million may be filled. "
                           "Make the map infinite, or split it.");
        }
        if (data.cells > largeLayer) {
            std::size_t filled = 0;
            forGids(data, [&](std::span<const std::uint32_t> gids) {
                filled += gids.size() - static_cast<std::size_t>(std::ranges::count(gids, 0U));
                m_map.checkRoomForCells(filled);
                reachOrStop(m_progress, 0.2);
            });
        }
        std::u32string row;
        Cell first = range.first;
        std::pair<std::uint32_t, Glyph> last{0, emptyGlyph};
        forGids(data, [&](std::span<const std::uint32_t> gids) {
            for (const std::uint32_t gid : gids) {
                last = gid == last.first ? last : std::pair(gid, m_parts.useOf(gid));
                row += last.second;
                if (row.size() == width) {
                    m_map.addCells(cells, first, row);
                    ++first.row;
                    row.clear();
                }
            }
            reachOrStop(m_progress, 0.3);
        });
    }

    void readObjects(const Node& node, SourceLayer& layer) {
        const bool holdsCells = m_map.isExport() && takeOwnGrid(node, layer);
        node.forEach("object", "objects", [&](const Node& item) { // Before any takes memory.
            if (!holdsCells || !item.raw("gid")) {
                m_map.countObject();
            }
        });
        node.forEach("object", "objects", [&](const Node& item) {
            reachOrStop(m_progress, 0.4);
            TiledObject object = m_parts.readObject(item);
            if (holdsCells && object.use != emptyGlyph) {
                const Cell cell = Layer{.cellSize = layer.cellSize}.cellAt(
                    object.at + Vec2{layer.cellSize.x / 2, -layer.cellSize.y / 2});
                m_map.addCells(layer.sheets.front().cells, cell, {&object.use, 1});
                return;
            }
            object.at = object.at + layer.offset;
            std::string id = item.text("id");
            if (id.empty() || id == "0") {
                const Cell cell = Layer{.cellSize = m_map.cellSize}.cellAt(object.at);
                id = fmt::format("{},{}", cell.column, cell.row);
            }
            if (object.form == TiledObject::Form::Text) {
                m_map.notes.add("object " + id, "text is left out.");
            } else {
                layer.objects.push_back(placedObject(std::move(object), std::move(id)));
            }
        });
    }

    /// A map has one grid, so Graze exports a layer with another as tile objects.
    static bool takeOwnGrid(const Node& node, SourceLayer& layer) {
        const Property* cell = layer.labels.back().traits.find("cell");
        if (cell == nullptr) {
            return false;
        }
        const std::vector<std::string_view> parts = split(cell->text, "[,]");
        const auto side = [&](std::size_t index) {
            return parts.size() == 2 ? parseNumber(parts[index]).value_or(0) : 0;
        };
        layer.cellSize = {side(0), side(1)};
        if (rangeFault(layer.cellSize.x, Quantity::Size) || rangeFault(layer.cellSize.y, Quantity::Size)) {
            node.fail(R"(the property "cell" is no size. Write a pair such as [16, 16].)");
        }
        layer.stretches = true;
        layer.sheets.emplace_back();
        return true;
    }

    SourceObject placedObject(TiledObject object, std::string id) {
        SourceObject result{.id = std::move(id), .name = object.name, .visible = object.visible};
        if (object.use == emptyGlyph) {
            if (object.isOval()) {
                m_map.notes.add("object " + result.id, "an ellipse is approximated as a polygon.");
            }
            result.shapes = {object.shape()};
            result.traits = std::move(object.traits);
            return result;
        }
        const TileUse use = TileUse::of(object.use);
        const SourceTile& tile = m_map.tiles[use.tile];
        result.tile = use.tile;
        m_map.countCopy({}, tile.traits);
        result.traits = tile.traits;
        result.traits.add(std::move(object.traits.properties));
        if (!object.traits.classes.empty()) {
            result.traits.classes = std::move(object.traits.classes);
        }
        const Vec2 size{object.size.x != 0 ? object.size.x : tile.size.x,
                        object.size.y != 0 ? object.size.y : tile.size.y};
        const Affine local = objectPlacement(tile, use.flips, size);
        const Vec2 turn = direction(object.rotation);
        result.placement = {turned(local.x, turn), turned(local.y, turn), object.at + turned(local.origin, turn)};
        for (const Shape& own : tile.shapes.empty() ? std::vector{Shape{.size = tile.size}} : tile.shapes) {
            if (!result.shapes.empty()) {
                m_map.countObject();
            }
            m_map.countCopy({}, {}, own.points.size());
            Shape& shape = result.shapes.emplace_back(placed(own, local));
            shape.at = object.at + turned(shape.at, turn);
            shape.angle = object.rotation;
            if (shape.kind != own.kind && own.kind != ShapeKind::Rect) {
                m_map.notes.add("object " + result.id, "an ellipse is approximated as a polygon.");
            }
        }
        return result;
    }

    const Node& m_root;
    SourceMap& m_map;
    const Progress& m_progress;
    TiledParts m_parts;
    std::size_t m_statedCells = 0;
};

} // namespace

SourceMap readTiled(InputFile& input, const ImportRequest& request) {
    const std::unique_ptr<SourceFile> file = input.takeParsed();
    return isTiledWorld(file->root()) ? readTiledWorld(*file, request) : readTiledMap(*file, request.progress);
}

SourceMap readTiledMap(const SourceFile& file, const Progress& progress) {
    const Node root = file.root();
    checkIsOrthogonalMap(root);
    SourceMap map;
    const auto side = [&](std::string_view key) {
        return static_cast<double>(root.whole(key, std::nullopt, 1, static_cast<std::int64_t>(limits::coordinate)));
    };
    map.cellSize = {side("tilewidth"), side("tileheight")};
    map.background = root.text("backgroundcolor");
    readTiledTraits(root, map.traits, false);
    TiledReader(root, map, progress).read();
    addClassDefaults(root, map);
    return map;
}

} // namespace graze::core
