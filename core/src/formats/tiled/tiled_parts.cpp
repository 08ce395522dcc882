#include "formats/tiled/tiled_parts.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/common/png.h"
#include "formats/import/placement.h"
#include "formats/tiled/tiled_properties.h"
#include "geometry/trig.h"
#include "model/limits.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

constexpr std::uint32_t idBits = 0x0FFF'FFFF;
constexpr unsigned flipShift = 29;
using Form = TiledObject::Form;

std::vector<Vec2> readPoints(const Node& object, const Node& outline, std::string_view key) {
    std::vector<Vec2> points;
    const auto add = [&](Vec2 point) {
        if (points.size() >= limits::points) {
            outline.fail("the shape has more points than the limit of 10,000. Split it.");
        }
        points.push_back(point);
    };
    if (!object.isXml()) {
        object.forEach(key, [&](const Node& point) { add({point.number("x", 0), point.number("y", 0)}); });
        return points;
    }
    const auto coordinate = [&](std::span<const std::string_view> parts, std::size_t index) {
        const std::optional<double> value = index < parts.size() ? parseNumber(parts[index]) : std::nullopt;
        if (const auto fault = value ? rangeFault(*value, Quantity::Coordinate)
                                     : R"(these are no points. Write pairs such as "0,0 16,8".)") {
            outline.fail(*fault);
        }
        return *value;
    };
    const std::vector<std::string_view> parts = split(outline.raw("points").value_or(""), ", ");
    for (std::size_t i = 0; i < parts.size(); i += 2) {
        add({coordinate(parts, i), coordinate(parts, i + 1)});
    }
    return points;
}

void readForm(const Node& node, TiledObject& object) {
    constexpr std::array<std::pair<std::string_view, Form>, 6> forms{{{"ellipse", Form::Ellipse},
                                                                      {"capsule", Form::Capsule},
                                                                      {"point", Form::Point},
                                                                      {"polygon", Form::Polygon},
                                                                      {"polyline", Form::Polyline},
                                                                      {"text", Form::Text}}};
    for (const auto& [key, form] : forms) {
        const std::optional<Node> child = node.child(key);
        if (child && (child->isXml() || !equalsIgnoringCase(child->content(), "false"))) {
            object.form = form;
            if (form == Form::Polygon || form == Form::Polyline) {
                object.points = readPoints(node, *child, key);
            }
        }
    }
}

Vec2 anchorOf(std::string_view alignment) {
    constexpr std::array<std::string_view, 9> names{"topleft", "top",        "topright", "left",       "center",
                                                    "right",   "bottomleft", "bottom",   "bottomright"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const std::size_t row = i / 3; equalsIgnoringCase(alignment, names[i])) {
            return {static_cast<double>(i % 3) / 2, static_cast<double>(row) / 2};
        }
    }
    return {0, 1};
}

std::uint32_t idOfKey(std::string_view key, const Node& entry) {
    const double id = parseNumber(key).value_or(-1);
    if (!(id >= 0 && id <= idBits)) {
        entry.fail("this is no tile's id. Save the tileset again from Tiled.");
    }
    return static_cast<std::uint32_t>(id);
}

Vec2 positiveOr(Vec2 size, Vec2 fallback) {
    return {size.x > 0 ? size.x : fallback.x, size.y > 0 ? size.y : fallback.y};
}

/// Whole px, so that scaling by it stays finite.
Vec2 pixelSize(const Node& node, std::string_view width, std::string_view height) {
    return {std::ceil(node.number(width, 0)), std::ceil(node.number(height, 0))};
}

} // namespace

Picture readTiledImage(const Node& owner, SourceMap& map) {
    const bool xml = owner.isXml();
    const std::optional<Node> image = xml ? owner.child("image") : owner;
    if (!image) {
        return {};
    }
    Picture picture;
    picture.part.size = xml ? pixelSize(*image, "width", "height") : pixelSize(owner, "imagewidth", "imageheight");
    if (std::string source = image->text(xml ? "source" : "image"); !source.empty()) {
        std::string transparent = image->text(xml ? "trans" : "transparentcolor");
        std::erase(transparent, '#');
        picture.image = map.addImage({owner.file().resolve(std::move(source)), std::move(transparent)});
    }
    return picture;
}

Shape TiledObject::shape() const {
    if (form == Form::Polygon || form == Form::Polyline) {
        const ShapeKind kind = form == Form::Polygon ? ShapeKind::Polygon : ShapeKind::Polyline;
        return {.kind = kind, .at = at, .angle = rotation, .points = points};
    }
    if (form == Form::Point) {
        return {.kind = ShapeKind::Point, .at = at, .angle = rotation};
    }
    const Box box = Box::between({}, size); // A size may be negative.
    const Rect rect{at + turned(box.min, direction(rotation)), box.size()};
    if (form == Form::Ellipse && rect.size.x > 0 && rect.size.y > 0) {
        return ellipseIn(rect, rotation);
    }
    const ShapeKind kind = form == Form::Capsule ? ShapeKind::Capsule : ShapeKind::Rect;
    return {.kind = kind, .at = rect.at, .size = rect.size, .angle = rotation};
}

TiledParts::TiledParts(const Node& root, SourceMap& map) : m_map(map), m_followed{root.file().path()} {
    m_ownTilesets = readTilesets(root);
    for (const auto& [firstGid, tileset] : m_ownTilesets) {
        tileset->firstGid = firstGid;
    }
}

void TiledParts::follow(const Node& from, const std::filesystem::path& path, std::string_view what,
                        const Node::Visit& read) {
    if (std::ranges::find(m_followed, path) != m_followed.end() || m_followed.size() >= limits::nesting) {
        from.fail(fmt::format("the {} {} refers back to itself, in a circle. Make it stand on its own.", what,
                              pathText(path)));
    }
    m_map.files.push_back(path);
    const Node root = m_files.emplace_back(SourceFile::referredTo(from, path, what))->root();
    if (!root.is(what) && (root.isXml() || !root.kind().empty() || !root.isJson(JsonType::Object))) {
        from.fail(fmt::format("{} is no {}. Name the right file.", pathText(path), what));
    }
    m_followed.push_back(path);
    read(root);
    m_followed.pop_back();
}

TiledParts::Tilesets TiledParts::readTilesets(const Node& owner) {
    Tilesets tilesets;
    const auto add = [&](const Node& node) {
        tilesets[static_cast<std::uint32_t>(node.whole("firstgid", 1, 0, idBits))] = &tilesetOf(node);
    };
    owner.forEach("tileset", "tilesets", add);
    if (const std::optional<Node> single = owner.isXml() ? std::nullopt : owner.child("tileset")) {
        add(*single);
    }
    return tilesets;
}

TiledParts::Tileset& TiledParts::tilesetOf(const Node& node) {
    const std::string source = node.text("source");
    if (source.empty() || source.starts_with(":/") || source.starts_with("qrc:")) { // The last two are inside Tiled.
        return addTileset(node);
    }
    const std::filesystem::path path = node.file().resolve(source);
    if (!m_tilesetFiles.contains(path)) {
        follow(node, path, "tileset", [&](const Node& root) {
            Tileset* tileset = &tilesetOf(root);
            m_tilesetFiles[path] = tileset;
        });
    }
    return *m_tilesetFiles.at(path);
}

TiledParts::Tileset& TiledParts::addTileset(const Node& node) {
    Tileset& tileset = *m_tilesets.emplace_back(std::make_unique<Tileset>(Tileset{node}));
    SourceTile& common = tileset.common;
    common.size = positiveOr(pixelSize(node, "tilewidth", "tileheight"), m_map.cellSize);
    if (const std::optional<Node> offset = node.child("tileoffset")) {
        common.offset = {offset->number("x", 0), offset->number("y", 0)};
    }
    common.anchor = anchorOf(node.text("objectalignment"));
    common.fitsCell = equalsIgnoringCase(node.text("tilerendersize"), "grid");
    common.keepsAspect = equalsIgnoringCase(node.text("fillmode"), "preserve-aspect-fit");
    common.picture = measuredImage(node, node.number("columns", 0) < 1);
    const double margin = node.number("margin", 0, Quantity::Distance);
    const double spacing = node.number("spacing", 0, Quantity::Distance);
    tileset.margin = {margin, margin};
    tileset.spacing = {spacing, spacing};
    const double fitting = (common.picture.part.size.x - margin + spacing) / (common.size.x + spacing);
    tileset.columns = static_cast<std::int64_t>(fitting >= 1 ? fitting : node.number("columns", 0));

    const auto addKeyed = [&](std::string_view key, std::map<std::uint32_t, Node>& into) {
        const std::optional<Node> keyed = node.child(key);
        if (keyed && keyed->isJson(JsonType::Object)) {
            keyed->forMembers([&](std::string_view id, const Node& entry) { into.emplace(idOfKey(id, entry), entry); });
        }
        return keyed && keyed->isJson(JsonType::Object);
    };
    addKeyed("tileproperties", tileset.oldProperties);
    if (!addKeyed("tiles", tileset.entries)) {
        node.forEach("tile", "tiles", [&](const Node& entry) {
            tileset.entries.emplace(static_cast<std::uint32_t>(entry.whole("id", 0, 0, idBits)), entry);
        });
    }
    return tileset;
}

Glyph TiledParts::useOf(std::uint32_t gid) {
    const auto known = m_uses.find(gid);
    return known != m_uses.end() ? known->second : m_uses.emplace(gid, useOf(gid, m_ownTilesets)).first->second;
}

Glyph TiledParts::useOf(std::uint32_t gid, const Tilesets& tilesets) {
    const std::uint32_t number = gid & idBits;
    if (number == 0) {
        return emptyGlyph;
    }
    auto owner = tilesets.upper_bound(number);
    if (owner == tilesets.begin()) {
        m_map.notes.add(fmt::format("tile {}", number), "no tileset has this tile, so it is taken as a plain one.");
        return TileUse{m_map.addTile({.value = number, .size = m_map.cellSize}), gid >> flipShift}.packed();
    }
    --owner;
    Tileset& tileset = *owner->second;
    const std::uint32_t id = number - owner->first;
    if (!tileset.tiles.contains(id)) {
        const std::size_t index = m_map.addTile(readTile(tileset, id));
        tileset.tiles[id] = index;
    }
    return TileUse{tileset.tiles.at(id), gid >> flipShift}.packed();
}

Picture TiledParts::measuredImage(const Node& owner, bool sizeMatters) {
    Picture picture = readTiledImage(owner, m_map);
    Vec2& size = picture.part.size;
    if (picture.image < 0 || !sizeMatters || (size.x > 0 && size.y > 0)) {
        return picture;
    }
    const std::filesystem::path& path = m_map.images[static_cast<std::size_t>(picture.image)].path;
    const Result<std::string> bytes = owner.file().source().readRegular(path);
    const std::optional<Vec2> measured = bytes ? sizeOfPng(*bytes) : std::nullopt;
    if (bytes && !measured) { // A missing image has a warning of its own.
        m_map.notes.add(pathText(path), "the tileset gives no size for this image, and only a PNG can be measured. "
                                        "Save the tileset again from Tiled.");
    }
    size = positiveOr(size, measured.value_or(Vec2{}));
    return picture;
}

SourceTile TiledParts::readTile(const Tileset& tileset, std::uint32_t id) {
    SourceTile tile = tileset.common;
    if (tileset.firstGid != 0) {
        tile.value = tileset.firstGid + id;
    }
    if (tileset.columns > 0) {
        const std::int64_t row = id / tileset.columns;
        const Vec2 step = tile.size + tileset.spacing;
        const Vec2 corner{static_cast<double>(id % tileset.columns) * step.x, static_cast<double>(row) * step.y};
        tile.picture.part = {tileset.margin + corner, tile.size};
    } else {
        tile.picture = {};
    }
    if (const auto old = tileset.oldProperties.find(id); old != tileset.oldProperties.end()) {
        readKeyedProperties(old->second, tile.traits);
    }
    const auto found = tileset.entries.find(id);
    if (found == tileset.entries.end()) {
        return tile;
    }
    const Node& entry = found->second;
    readTiledTraits(entry, tile.traits, true);
    if (entry.child("image")) {
        tile.picture = measuredImage(entry, entry.number("width", 0) <= 0 || entry.number("height", 0) <= 0);
        tile.size = positiveOr(pixelSize(entry, "width", "height"), positiveOr(tile.picture.part.size, tile.size));
        tile.picture.part = {{entry.number("x", 0), entry.number("y", 0)}, tile.size};
    }
    if (const std::optional<Node> group = entry.child("objectgroup")) {
        readTileShapes(*group, tile);
    }
    return tile;
}

void TiledParts::readTileShapes(const Node& group, SourceTile& tile) {
    const std::string place = fmt::format("tile {}", tile.value.value_or(0));
    group.forEach("object", "objects", [&](const Node& node) {
        const TiledObject object = readObject(node, {});
        const Shape shape = object.shape();
        if (object.form == Form::Text || boundsOf(shape).empty() || boundsOf(shape).size() == Vec2{}) {
            m_map.notes.add(place, "a point or text among a tile's collision shapes is left out.");
            return;
        }
        if (object.isOval()) {
            m_map.notes.add(place, "a tile's ellipse or capsule is approximated as a polygon.");
        }
        tile.shapes.push_back(shape);
        tile.shapeTraits.push_back(object.traits);
    });
    readTiledTraits(group, tile.shapeGroup, false);
    if (tile.shapeGroup.isEmpty() && std::ranges::all_of(tile.shapeTraits, &Traits::isEmpty)) {
        tile.shapeTraits.clear();
    }
}

const TiledObject& TiledParts::templateOf(const Node& node) {
    const std::filesystem::path path = node.file().resolve(node.text("template"));
    if (!m_templates.contains(path)) {
        follow(node, path, "template", [&](const Node& root) {
            const std::optional<Node> object = root.child("object");
            if (!object) {
                root.fail("the template has no object. Save it again from Tiled.");
            }
            m_templates.emplace(path, readObject(*object, readTilesets(root)));
        });
    }
    const TiledObject& object = m_templates.at(path);
    m_map.countCopy(object.name, object.traits, object.points.size());
    return object;
}

TiledObject TiledParts::readObject(const Node& node, const Tilesets& tilesets) {
    TiledObject object = node.raw("template").value_or("").empty() ? TiledObject{} : templateOf(node);
    if (std::string name = node.text("name"); !name.empty()) {
        object.name = std::move(name);
    }
    object.at = {node.number("x", 0), node.number("y", 0)};
    const Vec2 size{node.number("width", 0), node.number("height", 0)}; // To Tiled, 0 is no size of its own.
    object.size = {size.x != 0 ? size.x : object.size.x, size.y != 0 ? size.y : object.size.y};
    object.rotation = node.number("rotation", object.rotation, Quantity::Angle);
    object.visible = node.flag("visible", object.visible);
    if (const auto gid = static_cast<std::uint32_t>(node.whole("gid", 0, -(1LL << 31), (1LL << 32) - 1)); gid != 0) {
        object.use = &tilesets == &m_ownTilesets ? useOf(gid) : useOf(gid, tilesets);
    }
    readForm(node, object);
    readTiledTraits(node, object.traits, true);
    return object;
}

} // namespace graze::core
