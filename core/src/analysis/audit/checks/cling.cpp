#include "analysis/audit/body_step.h"
#include "motions/platformer/platformer.h"

#include <fmt/format.h>

// A body that stops falling while it presses on a wall: `cling`.

namespace graze::core {

void checkCling(const BodyStep& step, std::vector<Violation>& violations) {
    constexpr int leastTicks = 6;
    constexpr double stillness = 0.05; // px a tick
    const Surroundings& around = step.around;
    const BodyTraits& traits = step.history.traits;
    const double way = step.heldDirection().x;
    const auto* platformer = step.object().motion.ifIs<Platformer>();
    const bool shouldFall = platformer != nullptr ? traits.falls && !platformer->wallSlide
                                                  : step.state().recorded && (traits.falls || traits.wasGrounded);
    const bool clings = way != 0 && around.wall(way) && shouldFall && std::abs(step.move.y) < stillness &&
                        !around.supported && !around.floor && !around.ceiling && !around.atSlope && step.isLeftAlone();
    int& ticks = step.history.clingsFor;
    // One that had stopped before it pressed on the wall is paused.
    const bool hasJustStopped = step.move != Vec2{} || step.moveBefore().value_or(Vec2{}) != Vec2{};
    ticks = clings && (ticks > 0 || hasJustStopped) && !around.mayHaveHurt() ? ticks + 1 : 0;
    if (ticks < leastTicks) {
        return;
    }
    const Obstacle& wall = around.wall(way)->solid;
    const auto text = [&step, wall, ticks] {
        return fmt::format(
            "{} has hung on {} for {} ticks while pressing on it; {}.", step.object().id, step.nameOf(wall.thing),
            ticks,
            step.state().grounded == true
                ? "the game takes the wall for a floor, so set `grounded` only for a normal that looks up"
                : "a block on x stops its fall too, or the wall has friction, so resolve each axis by itself");
    };
    violations.emplace_back(step.violation(FindingKind::Cling, wall, text, ticks)).ticksAgo = ticks - 1;
}

} // namespace graze::core
