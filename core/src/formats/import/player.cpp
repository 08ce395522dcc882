#include "formats/import/player.h"

#include "model/validate.h"

namespace graze::core {
namespace {

/// In an export, the one that Graze wrote.
std::optional<Spawn> exportedSpawn(const Scene& scene) {
    std::optional<Spawn> spawn;
    scene.objects.forEach([&](int index, const Object& object) {
        if (!spawn && isPlayer(kindOf(object.motion))) {
            spawn = {index, boundsOf(object.shape)};
        }
    });
    return spawn;
}

/// With the numbers of its own game, if those are for that motion.
Motion motionFor(const ImportReport& report) {
    const std::optional<Hero>& hero = report.map.hero;
    return hero && kindOf(hero->motion) == report.motion ? hero->motion : motionOf(report.motion);
}

/// An engine's round body stays round.
bool keepsItsShape(const Spawn& spawn, const Shape& shape, MotionKind motion) {
    return spawn.source != nullptr && spawn.source->isBody && spawn.source->shapes.size() == 1 && shape.angle == 0 &&
           canMove(shape.kind, motion);
}

} // namespace

void makePlayer(Scene& scene, std::optional<Spawn> spawn, const PlayerWish& wish, ImportReport& report) {
    const SourceMap& map = report.map;
    const bool isRestored = map.isExport() && !spawn;
    if (isRestored) {
        spawn = exportedSpawn(scene);
        report.motion = spawn ? kindOf(scene.objects[spawn->object].motion) : report.motion;
    }
    report.motion = wish.motion.value_or(report.motion);
    report.playerSize = wish.size.value_or(map.hero && map.hero->size ? *map.hero->size : report.playerSize);
    if (!map.isExport() && scene.world.bounds) {
        scene.world.edges = edgesFor(report.motion);
    }
    if (!spawn) {
        return;
    }
    const Box& box = spawn->box;
    const bool hasArea = box.size().x > 0 && box.size().y > 0;
    Object& player = scene.objects.edit(spawn->object);
    report.player = player.id;
    report.playerSize = hasArea && !wish.size ? box.size() : report.playerSize;
    if (wish.size || (!isRestored && !keepsItsShape(*spawn, player.shape, report.motion))) {
        const Vec2 spare = box.size() - report.playerSize;
        player.shape = {.at = box.min + Vec2{spare.x / 2, spare.y} + Vec2{}, .size = report.playerSize};
    }
    if (kindOf(player.motion) != report.motion) {
        player.motion = motionFor(report);
    }
    if (!isRestored) {
        player.surface = {};
        player.marker = false;
    }
}

Object playerFor(const ImportReport& report, Vec2 feet) {
    const Vec2 size = report.playerSize;
    return {.id = "hero", .shape = {.at = feet - Vec2{size.x / 2, size.y}, .size = size}, .motion = motionFor(report)};
}

} // namespace graze::core
