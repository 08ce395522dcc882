#include "formats/import/exported.h"

#include "formats/common/json_writer.h"
#include "formats/graze/object_patch.h"
#include "formats/graze/scene_file.h"

namespace graze::core {
namespace {

/// Tiled saves about six digits.
bool isNear(Vec2 a, Vec2 b) {
    return length(a - b) <= 1e-4 + 2e-5 * length(a);
}

/// Those that `wanted` takes, as one object in which lists are lists again.
template <class Wanted>
JsonDocument documentOf(const Traits& traits, const std::string& place, Wanted wanted) {
    std::vector<Property> fields;
    for (Property property : traits.properties) {
        if (!wanted(property.name)) {
            continue;
        }
        if (isJsonProperty(property.name) && property.isText) {
            const Result<JsonDocument> value = parseJson(property.text, {}, 3);
            if (!value) {
                throw ReadError({place + ", property " + inQuotes(property.name), value.error().cause});
            }
            property = {property.name, Json(*value).written(), false};
        }
        fields.push_back(std::move(property));
    }
    Result<JsonDocument> document = parseJson(fields.empty() ? "{}" : jsonOf(fields).text);
    if (!document) {
        throw ReadError({place, document.error().cause});
    }
    return std::move(*document);
}

/// Calls `read(members)` with the properties.
template <class Read>
void readProperties(const Traits& traits, const std::string& place, Read read) {
    const JsonDocument document = documentOf(traits, place, [](const std::string&) { return true; });
    try {
        const Entry entry{Json(document)};
        Members members(entry);
        read(members);
    } catch (const ReadError& error) {
        throw ReadError({place + ", property " + inQuotes(error.problem.place), error.problem.cause});
    }
}

void restoreShape(Members& members, Shape& shape) {
    const std::optional<Entry> kind = members.take("shape");
    const ShapeKind wanted = kind ? kind->keyword<ShapeKind>() : shape.kind;
    const std::vector<Vec2>& points = shape.points;
    if (wanted == ShapeKind::Capsule && shape.kind == ShapeKind::Rect) { // Tiled before 1.12 has dropped it.
        shape.kind = wanted;
    } else if (wanted == ShapeKind::Spike && points.size() == 3 && points[0] == Vec2{0, -points[2].y} &&
               points[2].x == 0 && points[1].y == 0 && points[1].x > 0 && points[2].y > 0) {
        shape = {.kind = wanted, .at = shape.at, .size = {2 * points[2].y, points[1].x}, .angle = shape.angle};
    } else if (shape.kind == ShapeKind::Circle) {
        Vec2 centre = shape.at;
        members.read({{"centre", &centre}, {"angle", &shape.angle}});
        shape.at = isNear(centre, shape.at) ? centre : shape.at;
    }
}

} // namespace

bool isJsonProperty(std::string_view name) {
    constexpr auto names =
        std::to_array<std::string_view>({"bounds", "breakpoints", "cell", "centre", "edges", "hurtbox", "ignores",
                                         "motion", "opens", "polygons", "properties", "seed", "tags", "takes"});
    return std::ranges::binary_search(names, name);
}

void appendValue(std::string& json, const Property& property) {
    if (property.isClass) {
        json += property.members.empty() ? "{}" : jsonOf(property.members).text;
    } else if (property.isText) {
        appendQuoted(json, property.text);
    } else {
        json += property.text;
    }
}

RawJson jsonOf(std::span<const Property> properties) {
    RawJson json;
    if (!properties.empty()) {
        JsonScope object(json.text, "{}");
        for (const Property& property : properties) {
            appendValue(object.key(property.name), property);
        }
    }
    return json;
}

Scene exportedScene(const SourceMap& map) {
    const auto part = [&](std::initializer_list<std::string_view> keys) {
        const auto wanted = [&](const std::string& name) { return std::ranges::count(keys, name) > 0; };
        return Json(documentOf(map.traits, "the map", wanted)).written();
    };
    std::string text = part({"graze", "name", "takes", "breakpoints"});
    text.insert(text.size() - 1, R"(, "world": )" + part({"bounds", "edges", "seed", "watch", "on_death"}));
    Result<LoadedScene> loaded = readScene(std::move(text));
    if (!loaded) {
        throw ReadError({"the map's property " + inQuotes(loaded.error().place), loaded.error().cause});
    }
    if (map.traits.find("bounds") == nullptr) {
        loaded->scene.world.bounds = map.bounds;
    }
    return std::move(loaded->scene);
}

void restoreLayer(const Traits& traits, Layer& layer) {
    readProperties(traits, "layer " + inQuotes(layer.id), [&](Members& members) {
        members.read({{"tags", &layer.tags}, {"locked", &layer.locked}});
    });
}

void restoreObject(const Traits& traits, Object& object) {
    readProperties(traits, "object " + inQuotes(object.id), [&](Members& members) {
        restoreShape(members, object.shape);
        const Object defaults = Object::of(object.shape.kind);
        object.surface = defaults.surface;
        patchBehaviour(members, object);
    });
}

TileType exportedTileType(const Traits& traits, std::vector<Polygon> polygons) {
    TileType type;
    std::string glyph;
    readProperties(traits, "a tile", [&](Members& members) {
        members.read(fieldsOf(type));
        members.read({{"glyph", &glyph}});
    });
    const Polygon whole{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const auto same = [](const Polygon& a, const Polygon& b) { return std::ranges::equal(a, b, isNear); };
    if (std::ranges::equal(type.polygons, polygons, same) ||
        (polygons.empty() && type.polygons.size() == 1 && std::ranges::is_permutation(type.polygons[0], whole))) {
        std::string_view rest = glyph;
        type.glyph = rest.empty() ? emptyGlyph : takeCodePoint(rest);
    } else { // It was flipped or reshaped in Tiled, and is another type now.
        type.name = type.name.empty() ? glyph : type.name;
        type.polygons = std::move(polygons);
    }
    return type;
}

} // namespace graze::core
