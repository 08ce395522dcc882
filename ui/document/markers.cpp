#include "document/markers.h"

#include "model/motion_type.h"

namespace graze::ui {
namespace {

auto rolesOf(const Object& object) {
    const Surface& own = object.surface;
    return std::array{own.deadly,
                      own.goal,
                      own.climbable,
                      own.damage > 0,
                      own.spring.has_value(),
                      own.conveyor.has_value(),
                      own.checkpoint,
                      !own.pickup.empty(),
                      own.crumble.has_value(),
                      own.stomp.has_value(),
                      !object.needs.empty(),
                      !object.leadsTo.empty(),
                      isMover(kindOf(object.motion)),
                      isKinematic(kindOf(object.motion)) && object.shape.kind != ShapeKind::Point};
}

} // namespace

void wakeMarker(const Object& before, Object& after, Vec2 cell) {
    if (!before.isMarker() || std::ranges::equal(rolesOf(after), rolesOf(before), std::less_equal{})) {
        return;
    }
    if (after.shape.kind == ShapeKind::Point) {
        const Vec2 feet = after.shape.at;
        after.shape = Shape::of(ShapeKind::Rect);
        after.shape.at = feet - Vec2{cell.x / 2, cell.y};
        after.shape.size = cell;
    }
    const MotionKind motion = kindOf(after.motion);
    Surface& own = after.surface;
    const bool becomesLift = isKinematic(motion) && !isKinematic(kindOf(before.motion));
    own.solid = becomesLift || own.conveyor || own.crumble || (!after.needs.empty() && !own.goal) || isPlayer(motion) ||
                isBouncer(motion);
    after.marker = false;
}

} // namespace graze::ui
