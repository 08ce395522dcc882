#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A body that ends a tick inside a solid: `sunk`.

namespace graze::core {
namespace {

/// A cell is only a part of its wall, so the way out of one cell may be shorter than the way out of the wall.
double depthInAll(const BodyStep& step, const Separation& apart) {
    constexpr double farthest = 256; // px
    const Placed own = step.end();
    double least = infinity;
    for (const Vec2 way : {apart.normal, upward, leftward, rightward, downward}) {
        least = std::min(least, step.distanceOut(own.hull->firstPiece().movedBy(own.at), way, farthest));
    }
    return std::isfinite(least) ? std::max(least, -apart.distance) : -apart.distance;
}

/// Whether the overlap is with another body, and is reported for that one or excused by it.
bool isLeftToOther(const BodyStep& step, const Obstacle& other) {
    const FrameGeometry& now = step.now;
    return other.body >= 0 && now.isRunning(other.body) &&
           (isExcused(now.frame, other.body) || (!now.leads(step.body, other.body) &&
                                                 now.meeting(other.body, now.obstacleOf(step.body)) == Meeting::Block));
}

} // namespace

void checkSunk(const BodyStep& step, std::vector<Violation>& violations) {
    const Placed own = step.end();
    std::vector<std::pair<Obstacle, Separation>> solids;
    step.now.forNear(step.body, own.bounds(), [&](const Obstacle& other, Meeting meeting) {
        const Separation apart = meeting == Meeting::Block ? apartOf(own, other.shape, 0) : Separation{};
        if (apart.distance < -step.tolerance && !isLeftToOther(step, other)) {
            solids.emplace_back(other, apart);
        }
    });
    std::ranges::sort(solids, {},
                      [](const auto& solid) { return std::pair(solid.second.distance, solid.first.thing); });
    for (const auto& solid : solids) {
        const Vec2 at = own.bounds().clippedTo(solid.first.shape.bounds()).centre();
        violations.push_back(step.violation(FindingKind::Sunk, solid.first, at, [step, solid] {
            return fmt::format(
                "{} is {} px deep in {}; after the last move of a tick, push it out by the whole overlap.",
                step.object().id, roundedText(depthInAll(step, solid.second)), step.nameOf(solid.first.thing));
        }));
    }
}

} // namespace graze::core
