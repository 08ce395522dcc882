#include "analysis/audit/body_step.h"

namespace graze::core {
namespace {

constexpr double steepestFloor = 0.49; // The upward part of its normal.
constexpr double fieldMargin = 1;      // px

std::optional<Abutment>& slotOf(Surroundings& around, Vec2 normal) {
    if (std::abs(normal.y) >= steepestFloor) {
        return normal.y < 0 ? around.floor : around.ceiling;
    }
    return normal.x > 0 ? around.leftWall : around.rightWall;
}

/// The px along which two boxes face each other across `normal`.
double widthOfContact(const Box& a, const Box& b, Vec2 normal) {
    const Vec2 offsets = penetrationOffsets(a, b);
    return normal.x == 0 ? offsets.x : (normal.y == 0 ? offsets.y : infinity);
}

void addSolid(const BodyStep& step, const Obstacle& other, Meeting meeting, Surroundings& around) {
    const Placed own = step.end();
    const Separation apart = apartOf(own, other.shape, step.reach());
    if (apart.distance > step.reach()) {
        return;
    }
    const bool isFloor = apart.normal.y <= -steepestFloor;
    const double width = widthOfContact(own.bounds(), other.shape.bounds(), apart.normal);
    around.supported = around.supported || (apart.normal.y < -0.05 && width > touchTolerance);
    Abutment found{other, apart.normal, apart.distance, {}};
    around.atSlope = around.atSlope || found.isSlope();
    if (meeting == Meeting::OneWay && (!isFloor || apart.distance < -step.reach())) {
        return;
    }
    around.inside = around.inside || (meeting == Meeting::Block && apart.distance < -step.tolerance);

    std::optional<Abutment>& slot = slotOf(around, apart.normal);
    // The next cell of a floor meets a body only at a corner, and is no wall.
    if (width <= step.reach() ||
        (slot && std::tie(slot->distance, slot->solid.thing) < std::tie(apart.distance, other.thing))) {
        return;
    }
    if (const auto was = other.body >= 0 && step.before != nullptr ? step.before->find(other.thing) : std::nullopt) {
        found.move = other.shape.at - was->shape.at;
        found.turns = !step.keptItsForm(other.thing.index);
    }
    slot = found;
}

bool isField(const Surface& surface) {
    return surface.climbable || surface.speedFactor != 1 || surface.spring || surface.conveyor || surface.stomp;
}

void addReported(const BodyStep& step, Surroundings& around) {
    const Frame& frame = step.now.frame;
    const int own = step.state().object;
    for (const Contact& contact : frame.contactsOf(own)) {
        around.touches = around.touches || (contact.kind == ContactKind::Touch && !contact.derived);
        if (contact.kind == ContactKind::Block && !contact.derived && contact.b.isObject()) {
            const std::optional<Obstacle> other = step.now.find(contact.b);
            // Of a concave solid, only the nearest face is known, and a body in a nook is against two.
            const bool isTrusted = !other || other->body >= 0 || !other->shape.hull->isConvex();
            around.supported = around.supported || (isTrusted && contact.normal.y < 0);
            around.atSlope =
                around.atSlope || (other && !other->shape.hull->isConvex() && !isAxisAligned(contact.normal));
            around.shoved = around.shoved || (other && step.before != nullptr && !step.stoodStill(*other));
        }
    }
    for (const Event& event : frame.events) {
        around.inField = around.inField || (event.a == own && event.type == EventType::Stuck);
    }
}

} // namespace

Surroundings surroundingsOf(const BodyStep& step) {
    Surroundings around;
    const Box end = step.end().bounds();
    const Box way = step.start && length(step.move) < BodyStep::shortestLeap ? end.swept(-step.move) : end;
    step.now.forNear(step.body, way.grown(step.reach() + fieldMargin), [&](const Obstacle& other, Meeting meeting) {
        around.inField = around.inField || isField(*other.surface);
        around.atHazard = around.atHazard || isHazard(*other.surface) || other.surface->goal;
        if (meeting != Meeting::Touch) {
            const bool isMover = other.body >= 0 && step.now.isRunning(other.body);
            around.shoved = around.shoved || isMover || (step.before != nullptr && !step.stoodStill(other));
            addSolid(step, other, meeting, around);
        }
    });
    addReported(step, around);
    return around;
}

} // namespace graze::core
