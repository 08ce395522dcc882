#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A body that appears far away, with no `teleport`: `warp`.

namespace graze::core {
namespace {

/// A body of the scene may be fast for just one tick, in a dash or before a wall stops it, or be put out of a solid.
bool isMovedByRule(const BodyStep& step) {
    const auto isByBody = [&](const Contact& own) {
        return own.b.isObject() && step.now.frame.body(own.b.index) != nullptr;
    };
    return !step.state().recorded && (step.hasBlock(isByBody) || step.wasStoppedShort() || step.around.atSlope ||
                                      step.hasEvent(EventType::Dash) || step.startsInside());
}

} // namespace

void checkWarp(const BodyStep& step, std::vector<Violation>& violations) {
    if (!step.leaps() || step.around.shoved || isMovedByRule(step) ||
        std::ranges::count(violations, FindingKind::Pop, &Violation::kind) > 0) {
        return;
    }
    // Only its next move tells a body that was put there from one that has just become fast.
    const double distance = length(step.move);
    const auto isSlow = [distance](Vec2 next) { return 4 * length(next) <= distance; };
    const bool wasSlow = step.moveBefore() || step.velocityBefore();
    for (Violation& other : violations) {
        if (other.kind != FindingKind::Sunk && other.kind != FindingKind::NotFinite) {
            other.proviso = Proviso{std::not_fn(isSlow), !wasSlow};
        }
    }
    const auto text = [&step, distance] {
        return fmt::format(
            "{} appeared {} px away, at {}; if that is a respawn or a portal, record `teleport` in that frame.",
            step.object().id, roundedText(distance), roundedText(step.state().at));
    };
    violations.emplace_back(step.violation(FindingKind::Warp, std::nullopt, text, distance)).proviso =
        Proviso{isSlow, wasSlow};
}

} // namespace graze::core
