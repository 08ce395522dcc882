#include "formats/import/merge.h"

#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/graze/object_patch.h"
#include "formats/import/importer.h"
#include "formats/import/level_switch.h"
#include "formats/import/names.h"
#include "formats/picture/picture_merge.h"
#include "formats/shared_player.h"
#include "model/validate.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// What was imported before keeps its place among the user's own, and what is new follows the last of it.
template <class Part>
std::vector<Part> interleaved(std::vector<Part> old, std::vector<Part> fresh) {
    std::unordered_map<std::string, std::size_t> unplaced;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        unplaced.emplace(fresh[i].id, i);
    }
    std::vector<Part> all;
    std::vector<bool> isPlaced(fresh.size());
    std::size_t afterImported = 0;
    for (Part& part : old) {
        if (!part.imported) {
            all.push_back(std::move(part));
        } else if (const auto found = unplaced.find(part.id); found != unplaced.end()) {
            all.push_back(std::move(fresh[found->second]));
            all.back().extras = std::move(part.extras);
            isPlaced[found->second] = true;
            afterImported = all.size();
        }
    }
    const std::size_t known = all.size();
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        if (!isPlaced[i]) {
            all.push_back(std::move(fresh[i]));
        }
    }
    std::rotate(all.begin() + static_cast<std::ptrdiff_t>(afterImported),
                all.begin() + static_cast<std::ptrdiff_t>(known), all.end());
    return all;
}

std::optional<MotionKind> importedMotionIn(const Scene& scene) {
    const std::optional<int> player = firstPlayerIn(scene, true);
    return player ? std::optional(kindOf(scene.objects[*player].motion)) : std::nullopt;
}

/// A size or a motion that is newly asked for must not lose to what was once set in the inspector.
void dropOutdatedTuning(SourceLink& link, const std::string& earlierWish, const std::string& player) {
    const auto patch = link.overrides.find(player);
    Extras& tuning = patch != link.overrides.end() ? patch->second : link.tuning;
    const std::vector<std::string_view> earlier = split(earlierWish, ",");
    for (const std::string_view part : split(link.options.player, ",")) {
        const bool isMotion = parseKeyword<MotionKind>(part).has_value();
        std::erase_if(tuning, [&](const Extra& field) {
            return std::ranges::count(earlier, part) == 0 &&
                   (isMotion ? field.key == "motion" : field.key == "w" || field.key == "h");
        });
    }
    if (patch != link.overrides.end() && tuning.empty()) {
        link.overrides.erase(patch);
    }
}

/// The id that the import gave to the scene's imported player; empty if it has none.
std::string importedPlayerIn(const Scene& scene, const SourceLink& link) {
    const std::optional<int> player = firstPlayerIn(scene, true);
    return player ? importedIdOf(link, scene.objects[*player].id) : std::string();
}

bool hasSolids(const Scene& scene) {
    const std::set<Glyph> painted = glyphsInLayers(scene, false);
    bool found = std::ranges::any_of(allTileTypes(*scene.tileTypes), [&](const TileType& type) {
        return type.surface.solid && painted.contains(type.glyph);
    });
    scene.objects.forEach([&](int, const Object& object) {
        found = found || (object.surface.solid && !object.isMarker() && !isPlayer(kindOf(object.motion)));
    });
    return found;
}

/// Where ids are made of cells, a spawn that has moved has another one. Its tuning goes with it.
void followPlayer(SourceLink& link, const std::string& before, LoadedScene& fresh) {
    const std::string& now = fresh.report->player;
    const auto nameOf = [](const std::string& id) { return id.substr(0, id.rfind('#')); };
    const std::optional<int> still = fresh.scene.objects.find(before);
    const auto patch = link.overrides.find(before);
    const bool isMadePlayer =
        patch != link.overrides.end() && still && std::ranges::count(patch->second, "motion", &Extra::key) > 0;
    if (before.empty() || before == now || isMadePlayer || fresh.report->map.isExport()) {
        return;
    }
    if (still || now.empty() || nameOf(before) != nameOf(now)) {
        fresh.warnings.push_back({before, fmt::format("this was the player, and now {}. Check the rules.",
                                                      now.empty() ? "the source has none" : inQuotes(now) + " is")});
    } else if (patch != link.overrides.end() && !link.overrides.contains(now)) {
        link.overrides[now] = std::move(patch->second);
        link.overrides.erase(before);
    }
}

/// Gives a player that was placed here, since the source has none, the size or the motion that is newly asked for.
Scene withPlayerAsAsked(Scene scene, const std::string& earlierWish, const std::string& wish,
                        const ImportReport& report) {
    const std::optional<int> own = firstPlayerIn(scene, false);
    if (!own || !report.player.empty()) {
        return scene;
    }
    for (const std::string_view part : split(wish, ",")) {
        if (std::ranges::count(split(earlierWish, ","), part) > 0) {
            continue;
        }
        Object& player = scene.objects.edit(*own);
        if (parseKeyword<MotionKind>(part)) {
            player.motion = kindOf(player.motion) == report.motion ? player.motion : motionOf(report.motion);
        } else {
            const Box box = boundsOf(player.shape);
            player.shape = Shape::of(player.shape.kind == ShapeKind::Capsule ? ShapeKind::Capsule : ShapeKind::Rect);
            player.shape.size = report.playerSize;
            player.shape.at = {box.centre().x - report.playerSize.x / 2, box.max.y - report.playerSize.y};
        }
    }
    return scene;
}

class Merger {
public:
    Merger(const Scene& scene, const SourceLink& link, LoadedScene fresh)
        : m_old(scene), m_link(link), m_fresh(std::move(fresh.scene)), m_result(std::move(fresh)) {
        m_result.scene = scene;
    }

    Result<LoadedScene> merge() {
        std::vector<Object> objects;
        m_old.objects.forEach([&](int, const Object& object) {
            objects.push_back(object.imported ? Object{.id = object.id, .imported = true, .extras = object.extras}
                                              : object);
            reserveId(object);
        });
        std::ranges::for_each(m_old.layers, [&](const Layer& layer) { reserveId(layer); });
        Scene& scene = m_result.scene;
        scene.layers = m_result.report->map.isPicture ? m_old.layers : interleaved(m_old.layers, freshLayers());
        objects = interleaved(std::move(objects), freshObjects());
        dropLostDoors(objects);
        scene.objects = {};
        for (Object& object : objects) {
            scene.objects.append(std::move(object));
        }
        if (!m_result.report->map.isPicture) {
            mergeWorld(scene);
        }
        if (const std::optional<int> shared = m_old.playerFrom.empty() ? std::nullopt : firstPlayerOf(m_old)) {
            wearPlayer(scene, m_old.objects[*shared]);
        }
        setLink(scene, m_link);
        if (const std::optional<Problem>& warning = m_result.report->nothingSolid; warning && hasSolids(scene)) {
            std::erase_if(m_result.warnings, [&](const Problem& own) { return own.cause == warning->cause; });
        }
        std::ranges::copy(m_notes.list(), std::back_inserter(m_result.warnings));
        if (std::optional<Problem> fault = findFault(scene)) {
            return tl::unexpected(std::move(*fault));
        }
        return std::move(m_result);
    }

private:
    template <class Part>
    void reserveId(const Part& part) {
        m_hadImports = m_hadImports || part.imported;
        if (!part.imported) {
            m_ids.take(part.id);
        }
    }

    /// A scene that was exported over its source finds its own things there.
    [[nodiscard]] bool isEcho(const std::string& id) const { return m_result.report->map.isExport() && m_ids.has(id); }

    /// A layer that only keeps the map's grid must not get ahead of those that gave the scene another.
    [[nodiscard]] bool isSpareGrid(const Layer& layer) const {
        return layer.cells.filled() == 0 && !m_result.report->map.isExport() && !m_old.findLayer(layer.id) &&
               !std::ranges::all_of(m_old.layers, &Layer::imported);
    }

    std::string takeId(const std::string& wanted) {
        std::string id = m_ids.take(wanted);
        if (id != wanted) {
            m_notes.add(inQuotes(wanted), "an id that is used twice gets ~2.");
        }
        return id;
    }

    std::vector<Layer> freshLayers() {
        std::erase_if(m_fresh.layers, [&](const Layer& layer) { return isEcho(layer.id) || isSpareGrid(layer); });
        std::vector<TileType>& types = m_result.scene.tileTypes.edit();
        std::set<Glyph> unused = glyphsInLayers(m_old, true);
        for (const Glyph glyph : glyphsInLayers(m_old, false)) {
            unused.erase(glyph);
        }
        std::map<Glyph, Glyph> moved;
        TileTypePool pool(types);
        for (const TileType& type : *m_fresh.tileTypes) {
            const Glyph glyph = pool.glyphFor(type);
            unused.erase(glyph);
            if (glyph != type.glyph) {
                moved[type.glyph] = glyph;
            }
        }
        std::erase_if(types,
                      [&](const TileType& type) { return unused.contains(type.glyph) && !isBuiltInGlyph(type.glyph); });
        for (Layer& layer : m_fresh.layers) {
            TileGrid(layer.cells).forCells(moved.empty() ? CellRange{} : CellRange::all(), [&](Cell cell, Glyph glyph) {
                layer.cells.set(cell, moved.contains(glyph) ? moved.at(glyph) : glyph);
            });
            layer.id = takeId(layer.id);
            if (const std::optional<int> index = m_old.findLayer(layer.id)) {
                const Layer& old = m_old.layers[*index];
                layer.tags = old.tags.empty() ? layer.tags : old.tags;
                layer.visible = old.visible;
                layer.locked = old.locked;
            }
        }
        return std::move(m_fresh.layers);
    }

    /// Says whether the object is still there.
    bool applyOverride(const Extras& patch, Object& object) {
        const std::string place = "source.overrides." + object.id;
        std::string text;
        JsonScope(text, "{}").addExtras(patch);
        const JsonDocument document = parseJson(std::move(text)).value_or(JsonDocument{{{JsonType::Object, 1}}});
        const Entry entry{Json(document)};
        bool gone = false;
        try {
            Object changed = object;
            Members members(entry);
            members.read({{"gone", &gone}});
            patchObject(members, changed);
            changed.imported = true;
            if (std::optional<Problem> fault = findObjectFault(changed)) {
                throw ReadError(std::move(*fault));
            }
            Warnings unknown;
            static_cast<void>(members.rest(unknown));
            for (const Problem& warning : unknown.list()) {
                m_notes.add(place, warning.cause);
            }
            object = std::move(changed);
        } catch (const ReadError& error) {
            m_notes.add(place + "." + error.problem.place, error.problem.cause + " The override is not applied.");
        }
        return !gone;
    }

    std::vector<Object> freshObjects() {
        std::vector<Object> objects;
        std::set<std::string_view> applied;
        m_fresh.objects.forEach([&](int, const Object& given) {
            Object object = given;
            if (const auto patch = m_link.overrides.find(given.id); patch != m_link.overrides.end()) {
                applied.insert(patch->first);
                if (!applyOverride(patch->second, object)) {
                    return;
                }
            }
            if (!isEcho(object.id)) {
                object.id = takeId(object.id);
                objects.push_back(std::move(object));
            }
        });
        for (const auto& [id, patch] : m_link.overrides) {
            if (!applied.contains(id) && std::ranges::count(patch, "gone", &Extra::key) == 0) {
                m_notes.add("source.overrides." + id,
                            "the source has no such object any more. The override is kept, and does nothing.");
            }
        }
        return objects;
    }

    void dropLostDoors(std::vector<Object>& objects) {
        for (Object& object : objects) {
            std::erase_if(object.opens, [&](const std::string& door) {
                if (!m_ids.has(door)) {
                    m_notes.add(object.id,
                                fmt::format("it opened {}, which the source no longer has.", inQuotes(door)));
                }
                return !m_ids.has(door);
            });
        }
    }

    /// Edges follow the player's motion unless the user has set them.
    void mergeWorld(Scene& scene) const {
        World& world = scene.world;
        world.bounds = m_fresh.world.bounds;
        const std::optional<MotionKind> before = importedMotionIn(m_old);
        const std::optional<MotionKind> now = importedMotionIn(scene);
        if (!m_hadImports && !m_old.world.bounds && world.edges == World{}.edges) {
            world.edges = m_fresh.world.edges;
        } else if (before && now && before != now && world.edges == edgesFor(*before)) {
            world.edges = edgesFor(*now);
        }
    }

    const Scene& m_old;
    const SourceLink& m_link;
    Scene m_fresh;
    LoadedScene m_result;
    IdPool m_ids;
    Notes m_notes;
    bool m_hadImports = false;
};

} // namespace

Result<LoadedScene> importSource(const Scene& scene, const SourceLink& link, const Progress& progress,
                                 const ByteSource& source) {
    const std::filesystem::path path = sourcePathOf(scene, link);
    return source.readRegular(path).and_then(
        [&](std::string bytes) { return importLevel(std::move(bytes), path, link.options, progress, source); });
}

Result<LoadedScene> mergeImport(const Scene& scene, const SourceLink& link, LoadedScene fresh) {
    const SourceLink earlier = linkOf(scene).value_or(link);
    SourceLink current = link;
    if (earlier.options == link.options) { // With other rules or another level, another player is no surprise.
        followPlayer(current, importedPlayerIn(scene, earlier), fresh);
    } else if (earlier.options.level == link.options.level) {
        passOnTuning(current, importedPlayerIn(scene, earlier), fresh);
    }
    Scene own = scene;
    if (earlier.options.level != link.options.level && !fresh.report->map.levels.empty()) {
        if (const Result<void> switched = switchLevel(own, earlier, current, fresh); !switched) {
            return tl::unexpected(switched.error());
        }
    }
    if (fresh.report->map.isPicture) {
        keepOutlineIds(own, earlier, fresh.scene);
        followTileset(own, linkOf(scene), current, fresh.report->map);
    }
    dropOutdatedTuning(current, earlier.options.player, fresh.report->player);
    own = withPlayerAsAsked(std::move(own), earlier.options.player, link.options.player, *fresh.report);
    return Merger(own, current, std::move(fresh)).merge();
}

} // namespace graze::core
