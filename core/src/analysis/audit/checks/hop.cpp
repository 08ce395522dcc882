#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A body that keeps leaving a slope as it runs down: `hop`.

namespace graze::core {

void checkHop(const BodyStep& step, std::vector<Violation>& violations) {
    constexpr int leastHops = 3;
    BodyHistory::Hops& hops = step.history.hops;
    const std::optional<Abutment>& floor = step.around.floor;
    const bool runsDown = step.move.y >= -touchTolerance && step.move.x != 0 && step.move.x * hops.way >= 0;
    const bool isWalker = step.state().grounded.has_value() || step.history.traits.falls;
    if (!step.isLeftAlone() || !runsDown || !isWalker ||
        (floor && (!floor->isSlope() || floor->normal.x * step.move.x < 0))) {
        // The corner of a slope's cell passes for level ground.
        const bool mayBeSeam = floor && runsDown && step.around.atSlope && step.isLeftAlone();
        hops = mayBeSeam ? hops : BodyHistory::Hops{};
        return;
    }
    hops.ticks += hops.count > 0 || hops.inAir ? 1 : 0;
    if (!floor || step.state().grounded == false) {
        hops.inAir = hops.way != 0;
        return;
    }
    hops.way = floor->normal.x;
    if (!std::exchange(hops.inAir, false) || ++hops.count < leastHops) {
        return;
    }
    const auto text = [&step, floor, hops] {
        const double fall = std::abs(step.move.x * floor->normal.x / floor->normal.y);
        return fmt::format("{} has left {} {} times in {} ticks of running down it, since that falls away by {} px a "
                           "tick; while it is grounded and does not jump, snap it down onto the slope.",
                           step.object().id, step.nameOf(floor->solid.thing), hops.count, hops.ticks,
                           roundedText(fall));
    };
    Violation& violation = violations.emplace_back(step.violation(FindingKind::Hop, floor->solid, text, hops.count));
    violation.ticksAgo = hops.ticks;
    violation.lingers = 2 * hops.ticks / hops.count;
}

} // namespace graze::core
