#include "analysis/lint/lint_context.h"
#include "analysis/zones.h"

// An object that lies wholly outside the world: `outside`.

namespace graze::core {
namespace {

bool isOutside(const LintContext& context, int index, const Box& world) {
    const Object& object = context.scene().objects[index];
    if (object.shape.kind == ShapeKind::Point) {
        return !world.meets(zoneOf(context.level(), index));
    }
    if (isKinematic(kindOf(object.motion))) {
        return !overlaps(Convex::box(world), Convex::box(zoneOf(context.level(), index)));
    }
    const int body = context.level().bodyOf(index);
    const Placed shape = body >= 0 ? context.start().obstacleOf(body).shape
                                   : Placed{&context.level().objects().hullOf(index), object.shape.at};
    // A wall with no thickness that lies along an edge overlaps nothing, yet is not outside.
    return !world.contains(shape.bounds()) && !overlaps(Convex::box(world), shape);
}

std::optional<LintFix> fixByMovingInside(const LintContext& context, const Object& object, const Box& box,
                                         const Box& world) {
    const MotionKind motion = kindOf(object.motion);
    if (box.size().x > world.size().x || box.size().y > world.size().y || isOnRails(motion) || isProp(motion)) {
        return std::nullopt;
    }
    const Vec2 least = world.min - box.min;
    const Vec2 most = world.max - box.max;
    Vec2 move{std::min(std::max(0.0, least.x), most.x), std::min(std::max(0.0, least.y), most.y)};
    if (const Box there = box.movedBy(move); !object.surface.solid || object.isBody()) { // On past a room's own walls.
        const Vec2 way =
            unit(Vec2{move.x > 0 ? 1.0 : (move.x < 0 ? -1.0 : 0.0), move.y > 0 ? 1.0 : (move.y < 0 ? -1.0 : 0.0)});
        const double farther = context.wayOut(Convex::box(there), way, length(world.size()));
        move = farther < infinity && world.contains(there.movedBy(way * farther)) ? move + way * farther : move;
    }
    return fixByMoving("Move it inside the bounds", object, move);
}

} // namespace

void findOutside(LintContext& context) {
    if (!context.scene().world.bounds) {
        return;
    }
    const Box world = context.scene().world.bounds->box();
    context.scene().objects.forEach([&](int index, const Object& object) {
        if (isOutside(context, index, world)) {
            const Box box = context.level().objects().hullOf(index).bounds().movedBy(object.shape.at);
            context.report(LintKind::Outside, {Thing::object(index)}, box.centre(),
                           inQuotes(object.id) + " lies wholly outside the bounds.",
                           fixByMovingInside(context, object, box, world));
        }
    });
}

} // namespace graze::core
