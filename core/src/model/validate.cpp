#include "model/validate.h"

#include "model/input.h"
#include "model/keywords.h"
#include "model/limits.h"
#include "model/motion_type.h"

#include <fmt/format.h>

#include <set>

namespace graze::core {
namespace {

using Fault = std::optional<Problem>;

Fault within(const std::string& path, Fault fault) {
    if (fault) {
        fault->place = path + "." + fault->place;
    }
    return fault;
}

Fault fieldFault(const Fields& fields) {
    for (const Field& field : fields) {
        if (std::optional<std::string> cause = field.fault()) {
            return Problem{std::string(field.key), std::move(*cause)};
        }
    }
    return std::nullopt;
}

Fault polygonFault(std::span<const Vec2> points, const std::string& place) {
    const Polygon ring = normalizedRing(points);
    if (ring.size() < 3) {
        return Problem{place, "a polygon needs at least 3 different points. Add some, or make it a polyline."};
    }
    if (const std::optional<Vec2> crossing = findSelfCrossing(ring)) {
        return Problem{place, fmt::format("the polygon crosses or touches itself at {}. Reorder its points, or split "
                                          "it in two.",
                                          roundedText(*crossing))};
    }
    return std::nullopt;
}

Fault idFault(const std::string& id) {
    if (id.empty()) {
        return Problem{"id", "the id is empty. Give it a name."};
    }
    if (id == boundsId) {
        return Problem{"id", R"(the id "bounds" is kept for the world's edges. Choose another.)"};
    }
    return std::nullopt;
}

Fault shapeFault(Shape& shape) {
    if (Fault fault = fieldFault(fieldsOf(shape))) {
        return fault;
    }
    if (shape.kind == ShapeKind::Polyline && outlineOf(shape).points.size() < 2) {
        return Problem{"points", "a polyline needs at least 2 different points. Add one."};
    }
    return shape.kind == ShapeKind::Polygon ? polygonFault(shape.points, "points") : std::nullopt;
}

Fault motionFault(Object& object) {
    const MotionKind kind = kindOf(object.motion);
    if (!canMove(object.shape.kind, kind)) {
        const std::optional<ShapeKind> only = typeOf(kind).shape;
        return Problem{"motion",
                       fmt::format("a {} cannot have the motion {}. Make it a {}.", keyword(object.shape.kind),
                                   keyword(kind), only ? keyword(*only) : "rect, a circle or a capsule")};
    }
    return within("motion", fieldFault(fieldsOf(object.motion)));
}

Fault objectFault(Object object) {
    Fault fault = idFault(object.id);
    fault = fault ? fault : shapeFault(object.shape);
    fault = fault ? fault : motionFault(object);
    return fault ? fault : fieldFault(fieldsOf(object));
}

Fault objectsFault(const Scene& scene, const Scene& sound) {
    if (static_cast<std::size_t>(scene.objects.size()) > limits::objects) {
        return Problem{"objects", "there are more objects than the limit of 1,000,000. Split the level."};
    }
    std::set<const std::vector<Object>*> checked;
    for (std::size_t b = 0; b < sound.objects.blocks().size(); ++b) {
        checked.insert(&*sound.objects.blocks()[b]);
    }
    for (std::size_t b = 0; b < scene.objects.blocks().size(); ++b) {
        const std::vector<Object>& block = *scene.objects.blocks()[b];
        for (std::size_t i = checked.contains(&block) ? block.size() : 0; i < block.size(); ++i) {
            if (Fault fault = objectFault(block[i])) {
                return within(fmt::format("objects[{}]", scene.objects.startOfBlock(b) + i), fault);
            }
        }
    }
    return std::nullopt;
}

Fault referenceFault(const Object& object, const ObjectList& objects, const IdIndex& ids) {
    const auto missing = [](std::string place, const std::string& id) {
        return Problem{std::move(place), fmt::format("no object has the id {}. Name one that does.", inQuotes(id))};
    };
    for (std::size_t i = 0; i < object.opens.size(); ++i) {
        if (!ids.find(object.opens[i])) {
            return missing(fmt::format("opens[{}]", i), object.opens[i]);
        }
    }
    if (const MotionLink* link = typeOf(kindOf(object.motion)).link) {
        const std::string& id = *linkOf(object.motion);
        const std::string place = fmt::format("motion.{}", link->key);
        const std::optional<int> target = ids.find(id);
        if (!target) {
            return missing(place, id);
        }
        if (!link->accepts(objects[*target]) || id == object.id) {
            return Problem{place, fmt::format("{} {} {}, which must {}.", inQuotes(object.id), link->verb, inQuotes(id),
                                              link->demand)};
        }
    }
    return std::nullopt;
}

Fault namesFault(const Scene& scene) {
    const auto duplicate = [](std::string place, const std::string& id, const std::string& other) {
        return Problem{std::move(place),
                       fmt::format("duplicate id {}: {} has it too. Give one of them another.", inQuotes(id), other)};
    };
    const IdIndex ids(scene.objects);
    if (const auto twins = ids.findTwins()) {
        return duplicate(fmt::format("objects[{}].id", twins->second), scene.objects[twins->first].id,
                         fmt::format("objects[{}]", twins->first));
    }
    std::set<std::string_view> layerIds;
    for (std::size_t i = 0; i < scene.layers.size(); ++i) {
        const std::string& id = scene.layers[i].id;
        if (const std::optional<int> object = ids.find(id); object || !layerIds.insert(id).second) {
            return duplicate(fmt::format("layers[{}].id", i), id,
                             object ? fmt::format("objects[{}]", *object) : "an earlier layer");
        }
    }
    Fault first;
    scene.objects.forEach([&](int index, const Object& object) {
        if (Fault fault = first ? std::nullopt : referenceFault(object, scene.objects, ids)) {
            first = within(fmt::format("objects[{}]", index), fault);
        }
    });
    return first;
}

/// Looks only round `range`, so a stroke in a large level costs no more than in a small one.
bool hasCellsOutside(const TileGrid& cells, const CellRange& range) {
    const auto [first, last] = CellRange::all();
    bool found = false;
    for (const CellRange& strip :
         {CellRange{first, {range.first.column - 1, last.row}}, CellRange{first, {last.column, range.first.row - 1}},
          CellRange{{range.last.column + 1, first.row}, last}, CellRange{{first.column, range.last.row + 1}, last}}) {
        cells.forCells(strip, [&](Cell, Glyph) { found = true; });
    }
    return found;
}

Fault layerFault(Layer layer, const Scene& sound) {
    Fault fault = idFault(layer.id);
    fault = fault ? fault : fieldFault(fieldsOf(layer));
    if (fault || layer.cells.filled() == 0 || std::ranges::find(sound.layers, layer) != sound.layers.end()) {
        return fault;
    }
    if (hasCellsOutside(layer.cells, layer.allowedCells())) {
        return Problem{"patches", "some cells lie past the limit of ±10,000,000 px. Move them nearer to 0, 0."};
    }
    return std::nullopt;
}

Fault layersFault(const Scene& scene, const Scene& sound) {
    std::size_t cells = 0;
    for (std::size_t i = 0; i < scene.layers.size(); ++i) {
        if (Fault fault = layerFault(scene.layers[i], sound)) {
            return within(fmt::format("layers[{}]", i), fault);
        }
        cells += scene.layers[i].cells.filled();
    }
    if (cells > limits::cells) {
        return Problem{"layers", "there are more filled cells than the limit of 64 million. Split the level."};
    }
    return std::nullopt;
}

Fault tileTypesFault(const Scene& scene) {
    for (TileType type : *scene.tileTypes) {
        Fault fault = fieldFault(fieldsOf(type));
        for (std::size_t i = 0; i < type.polygons.size() && !fault; ++i) {
            fault = polygonFault(type.polygons[i], fmt::format("polygons[{}]", i));
        }
        if (fault) {
            return within("tile_types." + toUtf8(type.glyph), fault);
        }
    }
    return std::nullopt;
}

Fault takesFault(const Scene& scene) {
    std::set<std::string_view> names;
    for (std::size_t i = 0; i < scene.takes->size(); ++i) {
        const Take& take = (*scene.takes)[i];
        if (!names.insert(take.name).second) {
            return Problem{fmt::format("takes[{}].name", i),
                           fmt::format("duplicate name {}. Give one of the takes another.", inQuotes(take.name))};
        }
        for (std::size_t line = 0; line < take.inputs.size(); ++line) {
            if (const Result<InputTrack> track = parseInputs(take.inputs[line]); !track) {
                return Problem{fmt::format("takes[{}].inputs[{}]", i, line), track.error().cause};
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Problem> findObjectFault(const Object& object) {
    return objectFault(object);
}

bool canMove(ShapeKind shape, MotionKind motion) {
    if (const std::optional<ShapeKind> only = typeOf(motion).shape) {
        return shape == *only;
    }
    return !isMover(motion) || shape == ShapeKind::Rect || shape == ShapeKind::Circle || shape == ShapeKind::Capsule;
}

std::optional<Problem> findFault(const Scene& scene, const Scene& sound) {
    World world = scene.world;
    Fault fault = within("world", fieldFault(fieldsOf(world)));
    fault = fault || scene.tileTypes == sound.tileTypes ? fault : tileTypesFault(scene);
    fault = fault ? fault : layersFault(scene, sound);
    fault = fault ? fault : objectsFault(scene, sound);
    fault = fault ? fault : namesFault(scene);
    return fault || scene.takes == sound.takes ? fault : takesFault(scene);
}

namespace {

constexpr std::size_t mostGuesses = 20; // Each looks through the whole scene.

std::string nearestText(std::string_view word, const std::vector<std::string_view>& known) {
    const std::string_view nearest = nearestWord(word, known);
    return nearest.empty() ? "" : fmt::format(" The nearest is {}.", inQuotes(nearest));
}

std::vector<std::string_view> idsOf(const Scene& scene) {
    std::vector<std::string_view> ids;
    scene.objects.forEach([&](int, const Object& object) { ids.emplace_back(object.id); });
    return ids;
}

} // namespace

std::vector<Problem> findLooseEnds(const Scene& scene) {
    std::set<std::string_view> given;
    std::ranges::for_each(*scene.tileTypes, [&](const TileType& type) { given.insert(type.surface.pickup); });
    scene.objects.forEach([&](int, const Object& object) { given.insert(object.surface.pickup); });
    std::optional<IdIndex> ids;
    std::vector<Problem> found;
    scene.objects.forEach([&](int index, const Object& object) {
        if (object.isMarker() && object.hasMechanics()) {
            found.push_back({fmt::format("objects[{}]", index),
                             fmt::format("{} is a marker or a point, which nothing meets, so its mechanics do nothing.",
                                         inQuotes(object.id))});
        }
        if (!object.leadsTo.empty() && !(ids ? *ids : ids.emplace(scene.objects)).find(object.leadsTo)) {
            found.push_back({fmt::format("objects[{}].leads_to", index),
                             fmt::format("no object has the id {}, so {} leads nowhere.{}", inQuotes(object.leadsTo),
                                         inQuotes(object.id),
                                         found.size() < mostGuesses ? nearestText(object.leadsTo, idsOf(scene)) : "")});
        }
        for (const auto& [name, count] : object.needs) {
            if (count > 0 && !given.contains(name)) {
                found.push_back(
                    {fmt::format("objects[{}].needs", index),
                     fmt::format("no pickup has the name {}, so it is never held.{}", inQuotes(name),
                                 found.size() < mostGuesses ? nearestText(name, {given.begin(), given.end()}) : "")});
            }
        }
    });
    return found;
}

} // namespace graze::core
