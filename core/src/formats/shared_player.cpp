#include "formats/shared_player.h"

#include "formats/common/files.h"
#include "formats/import/importer.h"
#include "formats/import/link.h"
#include "formats/import/overrides.h"
#include "formats/level_file.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

/// All that is shared, with the shape at 0, 0.
auto sharedPartsOf(const Object& player) {
    Shape shape = player.shape;
    shape.at = {};
    return std::tuple(shape, player.hurtbox, player.motion);
}

} // namespace

std::optional<int> firstPlayerOf(const Scene& scene) {
    std::optional<int> first;
    scene.objects.forEach(
        [&](int index, const Object& object) { first = !first && isPlayer(kindOf(object.motion)) ? index : first; });
    return first;
}

void linkPlayer(Scene& scene, const std::filesystem::path& folder, const std::filesystem::path& hero,
                const ByteSource& source) {
    scene.playerFolder = pathText(folder);
    scene.playerFrom = pathFrom(scene.playerFolder, source.folderOf(hero) / hero.filename());
}

Result<Object> loadSharedPlayer(const Scene& scene, const Progress& progress, const ByteSource& source) {
    constexpr int mostLinks = 8;
    std::filesystem::path path = playerPathOf(scene);
    const auto fault = [&](const Problem& problem) { return failure("player_from", problem.message(pathText(path))); };
    for (int links = 0; links < mostLinks; ++links) {
        const Result<LoadedScene> loaded = source.readRegular(path).and_then( // A pipe would never end.
            [&](const std::string&) { return loadWithOwnPlayer(path, {}, progress, source); });
        if (!loaded) {
            return fault(loaded.error());
        }
        if (!loaded->scene.playerFrom.empty()) {
            path = playerPathOf(loaded->scene);
            continue;
        }
        const std::optional<int> hero = firstPlayerOf(loaded->scene);
        if (!hero) {
            return fault({{}, "it has no player. Name a scene that has one."});
        }
        if (linkOf(loaded->scene.objects[*hero].motion) != nullptr) {
            return fault({{}, "its player runs round another of its objects, so it cannot serve elsewhere."});
        }
        return loaded->scene.objects[*hero];
    }
    return fault(
        {{}, "the scenes take their players from each other in a circle. Remove player_from from one of them."});
}

void wearPlayer(Scene& scene, const Object& hero) {
    const std::optional<int> index = firstPlayerOf(scene);
    if (!index || sharedPartsOf(scene.objects[*index]) == sharedPartsOf(hero)) {
        return;
    }
    Object& player = scene.objects.edit(*index);
    if (player.imported && scene.world.edges == edgesFor(kindOf(player.motion))) {
        scene.world.edges = edgesFor(kindOf(hero.motion));
    }
    const auto feetOf = [](Shape shape) {
        shape.angle = 0; // A player collides upright.
        return Vec2{boundsOf(shape).centre().x, boundsOf(shape).max.y};
    };
    const Vec2 feet = feetOf(player.shape);
    std::tie(player.shape, player.hurtbox, player.motion) = sharedPartsOf(hero);
    player.shape.at = feet - feetOf(player.shape);
}

std::optional<Problem> reviewEdit(const Scene& before, Scene& after) {
    const std::optional<int> old = before.playerFrom.empty() ? std::nullopt : firstPlayerOf(before);
    const std::optional<int> now = old ? after.objects.find(before.objects[*old].id) : std::nullopt;
    const bool staysLinked = after.playerFrom == before.playerFrom;
    if (!old || !now || (staysLinked && before.objects[*old] == after.objects[*now])) {
        return recordOverrides(before, after);
    }
    if (staysLinked && sharedPartsOf(before.objects[*old]) != sharedPartsOf(after.objects[*now])) {
        return Problem{
            {},
            fmt::format(
                "The player comes from {}. Change it there, or choose Keep the player as it is in the Level menu.",
                pathText(playerPathOf(after).filename()))};
    }
    // An imported player's override must then hold all that it has from the other scene, and not only what was edited.
    Scene bare = before;
    Object& player = bare.objects.edit(*old);
    std::tie(player.shape, player.hurtbox, player.motion) = sharedPartsOf(Object::of(ShapeKind::Point));
    return recordOverrides(bare, after);
}

} // namespace graze::core
