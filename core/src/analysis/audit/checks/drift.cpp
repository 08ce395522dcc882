#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A body that keeps moving unlike its recorded velocity: `drift`.

namespace graze::core {
namespace {

using Drift = BodyHistory::Drift;

constexpr int driftTicks = 20;
constexpr double leastDrift = 2; // px; rounding to whole px stays under it, if the rest is kept.
constexpr int leastCreeps = 3;   // ticks

/// Whether a solid may have changed its move along that axis.
bool isBlockedAlong(const BodyStep& step, Vec2 axis) {
    const auto blocks = [&](const Surroundings& own) {
        return own.atSlope || (axis.x != 0 ? own.leftWall || own.rightWall : own.supported || own.ceiling);
    };
    const std::span<const Contact> contacts = step.now.frame.contactsOf(step.state().object);
    const bool wasHeldBack =
        std::abs(dot(step.state().wanted.value_or(step.state().at) - step.state().at, axis)) > 0.01;
    return wasHeldBack || blocks(step.around) || blocks(step.history.around) ||
           (contacts.empty() && !step.state().via.empty()) || std::ranges::any_of(contacts, [&](const Contact& own) {
               return own.kind == ContactKind::Block && (!own.hasNormal() || std::abs(dot(own.normal, axis)) > 0.01);
           });
}

std::string_view causeOfDrift(const Drift& drift) {
    const double expected = drift.moved - drift.excess;
    if (2 * drift.whole > drift.ticks) {
        return "its place is cut to whole px, which loses the fraction one way and gains it the other, so keep the "
               "fraction";
    }
    if (std::abs(expected) > 20 * std::abs(drift.moved)) {
        return "if its velocity is for a second, say `velocity: per_second` in the header";
    }
    if (2 * drift.atWall > drift.ticks && drift.excess * drift.moved > 0) {
        return "the part of its move that a surface blocks is turned along that, so drop it instead";
    }
    return "something else moves it too, or its velocity is changed between the move and the record";
}

void checkAxis(const BodyStep& step, Vec2 axis, Drift& drift, std::vector<Violation>& violations) {
    const double moved = dot(step.move, axis);
    const auto [least, most] = std::minmax({dot(*step.velocityBefore(), axis), dot(*step.velocityAfter(), axis)});
    const double excess = moved - std::clamp(moved, least, most);
    // One long step, as up a stair, is no drift, and nor is what it does after it turns round.
    if (isBlockedAlong(step, axis) || moved * drift.moved < 0 || step.leaps()) {
        drift = {};
        return;
    }
    const Surroundings& around = step.around;
    drift.moved += moved;
    drift.excess += excess;
    drift.unlike += std::abs(excess) > 0.01 ? 1 : 0;
    drift.atWall +=
        around.leftWall || around.rightWall || around.ceiling || (around.floor && !step.history.traits.falls) ? 1 : 0;
    drift.whole += moved == std::round(moved) && most != std::round(most) && std::abs(excess) < 1 ? 1 : 0;
    if (++drift.ticks < driftTicks) {
        return;
    }
    if (std::abs(drift.excess) > std::max(leastDrift, 0.05 * std::abs(drift.moved)) && 2 * drift.unlike > drift.ticks) {
        const auto text = [&step, axis, drift] {
            const double way = drift.moved + (drift.moved == 0 ? -drift.excess : 0) < 0 ? -1 : 1;
            return fmt::format("{} went {} px {} in {} ticks, where its velocity gives {}; {}.", step.object().id,
                               roundedText(drift.moved * way), directionName(axis * way), drift.ticks,
                               roundedText((drift.moved - drift.excess) * way), causeOfDrift(drift));
        };
        Violation& violation =
            violations.emplace_back(step.violation(FindingKind::Drift, std::nullopt, text, std::abs(drift.excess)));
        violation.ticksAgo = driftTicks - 1;
        violation.lingers = driftTicks;
    }
    drift = {};
}

/// A push along a slope's normal has a part downhill, which moves a body that stands or lands there.
void checkCreep(const BodyStep& step, std::vector<Violation>& violations) {
    Drift& creep = step.history.creep;
    const std::optional<Abutment>& floor = step.around.floor;
    if (std::abs(step.velocityBefore()->x) > 0.01 || std::abs(step.velocityAfter()->x) > 0.01) {
        creep = {};
        return;
    }
    const bool slidesByRule =
        !step.state().recorded && (step.state().grounded != true || isNpc(kindOf(step.object().motion)));
    if (!floor || !floor->isSlope() || step.move.x * floor->normal.x <= 0 || slidesByRule ||
        step.heldDirection().x != 0 || step.state().grounded == false) {
        return;
    }
    creep.moved += std::abs(step.move.x);
    if (++creep.ticks >= leastCreeps && creep.moved > leastDrift) {
        const auto text = [&step, floor, creep] {
            return fmt::format("{} has slid {} px down {} in {} steps, with no velocity that way; it is pushed out "
                               "along the slope's normal, so push it straight up instead.",
                               step.object().id, roundedText(creep.moved), step.nameOf(floor->solid.thing),
                               creep.ticks);
        };
        violations.emplace_back(step.violation(FindingKind::Drift, floor->solid, text, creep.moved)).lingers =
            3 * driftTicks;
    }
}

} // namespace

void checkDrift(const BodyStep& step, std::vector<Violation>& violations) {
    BodyHistory& history = step.history;
    if (!step.isLeftAlone() || !step.velocityBefore() || !step.velocityAfter()) {
        history.drifts = {};
        history.creep = {};
    } else if (step.move != Vec2{}) { // One that does not move at all is paused.
        checkAxis(step, rightward, history.drifts[0], violations);
        checkAxis(step, downward, history.drifts[1], violations);
        checkCreep(step, violations);
    }
}

} // namespace graze::core
