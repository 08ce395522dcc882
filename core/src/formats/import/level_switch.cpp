#include "formats/import/level_switch.h"

#include "formats/common/files.h"
#include "formats/graze/object_patch.h"
#include "formats/import/additions.h"
#include "formats/import/names.h"
#include "formats/import/player.h"

#include <utility>

namespace graze::core {
namespace {

Vec2 feetOf(const Shape& shape) {
    const Box box = boundsOf(shape);
    return {box.centre().x, box.max.y};
}

void standOn(Shape& shape, Vec2 feet) {
    shape.at = shape.at + (feet - feetOf(shape));
}

/// The others say which object it is, and where.
bool isTuning(const Extra& field) {
    constexpr auto others =
        std::to_array<std::string_view>({"id", "x", "y", "gone", "imported", "properties", "opens"});
    return std::ranges::none_of(others, [&](std::string_view key) { return equalsIgnoringCase(key, field.key); });
}

Extras onlyTuning(Extras patch) {
    std::erase_if(patch, std::not_fn(isTuning));
    return patch;
}

/// `own` is the override that `given` had when its level was last open. It keeps its feet where that put them.
Extras overrideWithTuning(const Object& given, const Extras& own, const Extras& tuning) {
    Extras all = own;
    std::erase_if(all, isTuning);
    all.insert(all.end(), tuning.begin(), tuning.end());
    const Result<Object> before = patched(given, own);
    Result<Object> after = patched(given, all);
    if (!before || !after || std::ranges::count(own, "gone", &Extra::key) > 0) {
        return own;
    }
    standOn(after->shape, feetOf(before->shape));
    return patchBetween(given, *after);
}

void tune(SourceLink& link, const Object& given, const Extras& tuning) {
    Extras& patch = link.overrides[given.id];
    patch = overrideWithTuning(given, patch, tuning);
    if (patch.empty()) {
        link.overrides.erase(given.id);
    }
}

/// An object that is in both, as in a level and in its world, keeps its override but for the place.
Overrides overridesThatStay(const Scene& scene, const SourceLink& earlier, const LoadedScene& fresh) {
    const bool cornerMoves = earlier.options.level == "*" || fresh.report->map.level == "*";
    const IdIndex now(fresh.scene.objects);
    const IdIndex before(scene.objects);
    Overrides staying;
    for (auto [id, patch] : earlier.overrides) {
        if (cornerMoves && before.find(id)) {
            std::erase_if(patch, [](const Extra& field) { return field.key == "x" || field.key == "y"; });
        }
        if (now.find(id) && !patch.empty()) {
            staying.emplace(id, std::move(patch));
        }
    }
    return staying;
}

/// An imported player hands another what was changed in it. A placed one has nothing to differ from, so it is all.
Extras tuningOf(const Scene& scene, const SourceLink& link, bool isForImported) {
    const std::optional<int> imported = firstPlayerIn(scene, true);
    if (imported && isForImported) {
        const auto patch = link.overrides.find(importedIdOf(link, scene.objects[*imported].id));
        Extras tuning = patch != link.overrides.end() ? onlyTuning(patch->second) : Extras();
        if (const auto motion = std::ranges::find(tuning, "motion", &Extra::key); motion != tuning.end()) {
            const Extras whole = patchBetween({}, {.motion = scene.objects[*imported].motion});
            *motion = whole.at(0); // The next room's guess may give another kind.
        }
        return tuning;
    }
    const std::optional<int> player = imported ? imported : firstPlayerIn(scene, false);
    return player ? onlyTuning(patchBetween({.shape = {.size = {0, 0}}}, scene.objects[*player])) : link.tuning;
}

void addPlayer(Scene& scene, const ImportReport& report, const Extras& tuning, Vec2 feet) {
    IdPool ids;
    scene.objects.forEach([&](int, const Object& object) { ids.take(object.id); });
    std::ranges::for_each(scene.layers, [&](const Layer& layer) { ids.take(layer.id); });
    Object plain = playerFor(report, feet);
    plain.id = ids.take(plain.id);
    Object player = patched(plain, tuning).value_or(plain);
    standOn(player.shape, feet);
    scene.objects.append(std::move(player));
}

} // namespace

Result<void> switchLevel(Scene& scene, const SourceLink& earlier, SourceLink& link, const LoadedScene& fresh) {
    RawJson added = takeAdditions(scene);
    const std::optional<int> given = fresh.scene.objects.find(fresh.report->player);
    const std::optional<int> placed = firstPlayerIn(scene, true) ? std::nullopt : firstPlayerIn(scene, false);
    const Extras tuning = tuningOf(scene, earlier, given.has_value());

    const OtherLevel left{earlier.overrides,
                          placed ? std::optional(feetOf(scene.objects[*placed].shape)) : std::nullopt,
                          std::move(added)};
    auto kept = link.otherLevels.extract(link.options.level);
    const OtherLevel entered = kept ? std::move(kept.mapped()) : OtherLevel{overridesThatStay(scene, earlier, fresh)};
    if (left != OtherLevel{}) {
        link.otherLevels[earlier.options.level] = left;
    }
    const std::string projectName = pathText(fresh.report->path.stem());
    if (scene.name == (earlier.options.level == "*" ? projectName : earlier.options.level)) {
        scene.name = fresh.scene.name;
    }
    link.overrides = entered.overrides;
    link.tuning.clear();

    if (given) {
        tune(link, fresh.scene.objects[*given], tuning);
        if (placed) {
            scene.objects.erase(*placed);
        }
    } else if (placed && entered.start) {
        standOn(scene.objects.edit(*placed).shape, *entered.start);
    } else if (entered.start) {
        addPlayer(scene, *fresh.report, tuning, *entered.start);
    } else if (!placed) {
        link.tuning = tuning;
    }
    return restoreAdditions(scene, entered.added).map_error([&](const Problem& problem) {
        return Problem{"source.other_levels." + link.options.level + ".added", problem.message()};
    });
}

void passOnTuning(SourceLink& link, const std::string& before, const LoadedScene& fresh) {
    const auto patch = link.overrides.find(before);
    const std::optional<int> old = fresh.scene.objects.find(before);
    // One that the user made a player by hand stays one.
    if (patch == link.overrides.end() || (old && !fresh.scene.objects[*old].isMarker()) ||
        std::ranges::count(patch->second, "marker", &Extra::key) > 0) {
        return;
    }
    Extras tuning = onlyTuning(patch->second);
    link.overrides.erase(patch);
    if (const std::optional<int> given = fresh.scene.objects.find(fresh.report->player)) {
        tune(link, fresh.scene.objects[*given], tuning);
    } else {
        link.tuning = std::move(tuning);
    }
}

std::optional<int> firstPlayerIn(const Scene& scene, bool imported) {
    std::optional<int> first;
    scene.objects.forEach([&](int index, const Object& object) {
        first = !first && object.imported == imported && isPlayer(kindOf(object.motion)) ? index : first;
    });
    return first;
}

void placePlayer(Scene& scene, const ImportReport& report, Vec2 feet) {
    if (const std::optional<int> own = firstPlayerIn(scene, false)) {
        standOn(scene.objects.edit(*own).shape, feet);
        return;
    }
    std::optional<SourceLink> link = linkOf(scene);
    addPlayer(scene, report, link ? std::exchange(link->tuning, {}) : Extras(), feet);
    if (link) {
        setLink(scene, *link);
    }
}

} // namespace graze::core
