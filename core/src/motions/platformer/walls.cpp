#include "motions/platformer/walls.h"

#include "sim/floors.h"

namespace graze::core {

std::optional<Wall> wallBeside(const TickContext& tick, int body, double way, double reach) {
    constexpr double flattest = 0.25; // The sideways part of a normal; it bounds how far a leaning wall is looked for.
    const Body& own = tick.body(body);
    const double probe = (reach + cornerProbe) / std::max(own.steepestFloor.y, flattest);
    for (const Blocker& blocker : firstBlockers(
             tick,
             {.body = body, .from = tick.state.bodies[body].at, .move = {way * probe, 0}, .passesOneWay = true})) {
        const Vec2 normal = blocker.hit.normal;
        const double distance = blocker.hit.time * probe * std::abs(normal.x);
        if (!blocker.obstacle.thing.isEdge() && !FloorRule(own).isFloor(normal) && !looksUp(-normal) &&
            distance <= reach + touchTolerance) {
            return Wall{blocker.obstacle.thing, distance, way};
        }
    }
    return std::nullopt;
}

std::optional<Wall> wallToJumpOff(const TickContext& tick, int body) {
    const std::optional<Wall> left = wallBeside(tick, body, -1, wallJumpReach);
    const std::optional<Wall> right = wallBeside(tick, body, 1, wallJumpReach);
    if (!left || !right) {
        return left ? left : right;
    }
    if (std::abs(left->distance - right->distance) > touchTolerance) {
        return left->distance < right->distance ? left : right;
    }
    const double held = tick.heldWay(Key::Left, Key::Right);
    return Wall{held > 0 ? right->thing : left->thing, left->distance, held};
}

} // namespace graze::core
