#include "analysis/audit/body_step.h"
#include "sim/cast.h"

namespace graze::core {
namespace {

/// Whether the straight way first meets its top, and not its side or a seam. A simulated body with no `via` went no
/// other.
bool meetsTopOf(const BodyStep& step, const Obstacle& platform) {
    const Convex shape = step.start->shape.hull->firstPiece().movedBy(step.start->shape.at);
    const std::optional<Hit> hit = firstOverlap(shape, step.end().at - step.start->shape.at, platform.shape);
    bool isInAnother = false;
    step.now.forNear(step.body, shape.bounds(), [&](const Obstacle& other, Meeting meeting) {
        isInAnother =
            isInAnother || ((meeting == Meeting::OneWay || other.surface->climbable) && overlaps(shape, other.shape));
    });
    return hit && looksUp(hit->normal) && (hit->feature != Feature::Curve || !isInAnother);
}

} // namespace

void updateFloorHistory(const BodyStep& step) {
    BodyHistory& history = step.history;
    const Placed own = step.end();
    const std::optional<Obstacle>& start = step.start;
    const bool fell = start && own.at.y > start->shape.at.y;
    const auto cameFromAbove = [&](const Obstacle& platform) {
        if (!start) {
            return step.state().recorded;
        }
        const double rise = start->shape.at.y - own.at.y;
        if (history.settled && rise <= step.tolerance) {
            return true;
        }
        const Separation before =
            fell && step.state().via.empty() ? apartOf(start->shape, platform.shape, infinity) : Separation{};
        return looksUp(before.normal) && before.distance >= -step.tolerance &&
               (step.state().recorded || meetsTopOf(step, platform)) &&
               apartOf({own.hull, {own.at.x, start->shape.at.y}}, platform.shape, 0).distance >= -touchTolerance;
    };
    bool stands = false;
    bool settled = false;
    const Box near = own.bounds().grown(step.tolerance);
    step.now.forNear(step.body, near, [&](const Obstacle& other, Meeting meeting) {
        const Separation apart = meeting != Meeting::Touch ? apartOf(own, other.shape, step.tolerance) : Separation{};
        if (std::abs(apart.distance) <= step.tolerance && looksUp(apart.normal)) {
            const bool solid = meeting == Meeting::Block;
            stands = stands || solid || !apart.overlaps() || !fell;
            settled = settled || (apart.overlaps() && (solid || cameFromAbove(other)));
        }
    });
    history.settled = settled;
    history.dropping = step.now.frame.input.holds(Key::Down) || (history.dropping && !stands);
}

} // namespace graze::core
