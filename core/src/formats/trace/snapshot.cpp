#include "formats/trace/snapshot.h"

#include "analysis/audit/frame_geometry.h"
#include "analysis/placing.h"
#include "formats/import/link.h"
#include "model/validate.h"
#include "motions/platformer/platformer.h"

#include <fmt/format.h>

#include <set>

namespace graze::core {
namespace {

/// A game's body may have any shape, but a player is an upright rect, circle or capsule.
void makePlayer(Object& object) {
    const ShapeKind kind = object.shape.kind;
    if (object.shape.angle != 0 ||
        (kind != ShapeKind::Rect && kind != ShapeKind::Circle && kind != ShapeKind::Capsule)) {
        const Box box = boundsOf(object.shape);
        object.shape = Shape::of(ShapeKind::Rect);
        object.shape.at = box.min;
        object.shape.size = box.size();
    }
    object.motion = Platformer{};
    object.surface.solid = true;
}

/// Nothing for what is no part of the level then.
std::optional<Object> objectIn(const Frame& frame, int index, bool isHero) {
    Object object = frame.scene->objects[index];
    const BodyFrame* body = frame.body(index);
    const bool isLabel = object.shape.kind == ShapeKind::Point && !object.visible;
    if (frame.isGone(index) || isLabel ||
        (body != nullptr && !(isWithinReach(body->at) && std::isfinite(body->angle)))) {
        return std::nullopt;
    }
    const MotionKind motion = kindOf(object.motion);
    if (body != nullptr &&
        (!isKinematic(motion) || motion == MotionKind::Scenery)) { // A path starts where it was drawn.
        object.shape.at = body->at;
        object.shape.angle = body->angle;
    }
    if (motion == MotionKind::Recorded && isHero) {
        makePlayer(object);
    } else if (motion == MotionKind::Recorded || motion == MotionKind::Scenery) {
        const Surface& surface = object.surface;
        if (motion == MotionKind::Recorded && !surface.solid && !surface.deadly && !surface.goal &&
            surface.damage == 0) {
            return std::nullopt;
        }
        object.motion = {};
    }
    return object;
}

} // namespace

Result<Snapshot> snapshotOf(const Frame& frame) {
    Snapshot snapshot{*frame.scene, {}};
    Scene& scene = snapshot.scene;
    const int hero = leadingBody(frame);
    std::vector<Object> objects;
    std::set<std::string, std::less<>> ids;
    for (int index = 0; index < frame.scene->objects.size(); ++index) {
        if (std::optional<Object> object = objectIn(frame, index, index == hero)) {
            ids.insert(object->id);
            objects.push_back(std::move(*object));
        }
    }
    scene.objects = {};
    for (Object& object : objects) {
        std::erase_if(object.opens, [&](const std::string& door) { return !ids.contains(door); });
        scene.objects.append(std::move(object));
    }
    detach(scene);
    scene.playerFrom.clear();
    if (const BodyFrame* body = frame.body(hero); body != nullptr && body->recorded) {
        snapshot.remark = fmt::format("{} is the player, as a platformer with Graze's own speed and jump. Give it the "
                                      "game's before you trust a verdict.",
                                      inQuotes(frame.scene->objects[hero].id));
    }
    if (std::optional<Problem> fault = findFault(scene)) {
        return failure(fault->place,
                       fmt::format("at tick {} the level is no sound scene: {}", frame.tick, fault->cause));
    }
    return snapshot;
}

} // namespace graze::core
