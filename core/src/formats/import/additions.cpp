#include "formats/import/additions.h"

#include "formats/common/json.h"
#include "formats/graze/scene_file.h"
#include "formats/import/link.h"
#include "formats/import/names.h"

namespace graze::core {
namespace {

/// A player goes from level to level, with what it runs round.
std::set<std::string> idsThatStay(const Scene& scene) {
    std::set<std::string> ids;
    scene.objects.forEach([&](int, const Object& object) {
        if (isPlayer(kindOf(object.motion))) {
            const std::string* link = linkOf(object.motion);
            ids.insert({object.id, link != nullptr ? *link : object.id});
        }
    });
    return ids;
}

/// A scene may not name a door that it lacks, so each gets a point in its place, which says `imported`.
void addStandIns(Scene& part) {
    std::set<std::string> named;
    part.objects.forEach([&](int, const Object& object) { named.insert(object.opens.begin(), object.opens.end()); });
    part.objects.forEach([&](int, const Object& object) { named.erase(object.id); });
    for (const std::string& id : named) {
        Object point = Object::of(ShapeKind::Point);
        point.id = id;
        point.imported = true;
        part.objects.append(std::move(point));
    }
}

void restoreLayers(Scene& scene, Scene& part, IdPool& ids) {
    std::map<Glyph, Glyph> moved;
    TileTypePool pool(scene.tileTypes.edit());
    for (const TileType& type : *part.tileTypes) {
        moved[type.glyph] = pool.glyphFor(type);
    }
    for (Layer& layer : part.layers) {
        TileGrid(layer.cells).forCells(CellRange::all(), [&](Cell cell, Glyph glyph) {
            if (const auto other = moved.find(glyph); other != moved.end() && other->second != glyph) {
                layer.cells.set(cell, other->second);
            }
        });
        layer.id = ids.take(layer.id);
        scene.layers.push_back(std::move(layer));
    }
}

} // namespace

RawJson takeAdditions(Scene& scene) {
    Scene part;
    const std::set<Glyph> painted = glyphsInLayers(scene, false);
    std::ranges::copy_if(*scene.tileTypes, std::back_inserter(part.tileTypes.edit()), [&](const TileType& type) {
        return painted.contains(type.glyph) && !isBuiltInGlyph(type.glyph);
    });
    std::ranges::copy_if(scene.layers, std::back_inserter(part.layers), std::not_fn(&Layer::imported));
    std::erase_if(scene.layers, std::not_fn(&Layer::imported));
    const std::set<std::string> staying = idsThatStay(scene);
    std::exchange(scene.objects, {}).forEach([&](int, const Object& object) {
        (object.imported || staying.contains(object.id) ? scene : part).objects.append(object);
    });
    part.takes = std::exchange(scene.takes, {});
    if (part.layers.empty() && part.objects.size() == 0 && part.takes->empty()) {
        return {};
    }
    addStandIns(part);
    const JsonDocument document = parseJson(writeScene(part)).value();
    return {Json(document).written()};
}

Result<void> restoreAdditions(Scene& scene, const RawJson& additions) {
    if (additions.text.empty()) {
        return {};
    }
    return readScene(additions.text).map([&](LoadedScene part) {
        IdPool ids;
        scene.objects.forEach([&](int, const Object& object) {
            if (!object.imported) {
                ids.take(object.id);
            }
        });
        restoreLayers(scene, part.scene, ids);
        scene.takes = part.scene.takes;
        part.scene.objects.forEach([&](int, Object object) {
            if (!object.imported) {
                object.id = ids.take(object.id);
                scene.objects.append(std::move(object));
            }
        });
    });
}

} // namespace graze::core
