#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A steered body that stops dead with nothing in its way: `stall`.

namespace graze::core {
namespace {

constexpr int leastStallTicks = 6;
constexpr double leastStallSpeed = 0.2; // px a tick
constexpr double slowest = 0.01;        // px a tick

/// Whether a solid or another body lies within `ahead` of it. The floor that it slides on does not.
bool isHeldUp(const BodyStep& step, Vec2 ahead) {
    const Placed own = step.end();
    const Box way = own.bounds().swept(ahead);
    const Convex slim = shrunk(own.hull->firstPiece().movedBy(own.at), step.reach());
    // A round body can be wedged under a ceiling by a floor that is all but level.
    bool found =
        step.around.atSlope || (step.around.ceiling && step.around.floor && step.around.floor->normal != upward);
    step.now.forNear(step.body, way, [&](const Obstacle& other, Meeting meeting) {
        found = found || ((meeting == Meeting::Block || other.body >= 0 || ahead.y > 0) &&
                          firstOverlap(slim, ahead, other.shape));
    });
    return found;
}

/// Whether the game says why: it names a block or a touch, another key is held, or all stands still as in a pause.
bool isStoppedOnPurpose(const BodyStep& step, Vec2 way) {
    const Frame& now = step.now.frame;
    const Frame& before = step.before->frame;
    const bool isBlocked = step.hasBlock([&](const Contact& own) {
        const double leastAgainst = way.x != 0 && own.normal.y > 0 ? 0 : 0.1; // A ceiling wedges at any slant.
        return !own.derived && (!own.hasNormal() || dot(own.normal, way) < -leastAgainst);
    });
    return isBlocked || step.around.mayHaveHurt() || !now.otherButtons.empty() ||
           (way.x != 0 && now.input.holds(Key::Down)) || (now.time && before.time == now.time);
}

/// Games keep a body on the screen with no solid.
bool isAtLevelsEnd(const BodyStep& step, Vec2 way) {
    const auto farthest = [way](const Box& box) { return std::max(dot(box.min, way), dot(box.max, way)); };
    const Box own = step.end().bounds();
    return farthest(step.now.level.scene().extent()) <= farthest(own) + std::abs(dot(own.size(), way));
}

/// The solid that begins at its leading edge.
std::optional<Obstacle> seamAhead(const BodyStep& step, Vec2 way) {
    std::optional<Obstacle> seam;
    const Box own = step.end().bounds();
    step.now.forNear(step.body, own.grown(step.reach()), [&](const Obstacle& other, Meeting meeting) {
        const Box theirs = other.shape.bounds();
        const double gap = way.x + way.y > 0 ? dot(theirs.min - own.max, way) : dot(theirs.max - own.min, way);
        seam = meeting == Meeting::Block && std::abs(gap) <= step.reach() ? other : seam;
    });
    return seam;
}

} // namespace

void checkStall(const BodyStep& step, std::vector<Violation>& violations) {
    BodyHistory::Stall& stall = step.history.stall;
    const Vec2 keys = step.heldDirection();
    const bool isTopDown = !step.history.traits.falls && !step.state().grounded;
    const Vec2 way = keys.x != 0 || !isTopDown ? Vec2{keys.x, 0} : keys;
    const double moved = dot(step.move, way);
    if (way == Vec2{} || !step.isLeftAlone() || moved < -slowest || isStoppedOnPurpose(step, way)) {
        stall = {};
        return;
    }
    if (moved > slowest || dot(stall.move, way) <= 0) {
        stall = {way * (moved > slowest ? std::max(moved, dot(stall.move, way)) : 0), 0};
        return;
    }
    const double speed = length(stall.move);
    if (speed < leastStallSpeed || !step.state().via.empty() ||
        (stall.ticks <= leastStallTicks && isHeldUp(step, way * (speed + 1 + 2 * step.reach())))) {
        stall = {};
        return;
    }
    if (++stall.ticks < leastStallTicks) {
        return;
    }
    const std::optional<Obstacle> seam = seamAhead(step, way);
    if (!seam && stall.ticks == leastStallTicks && isAtLevelsEnd(step, way)) {
        stall = {};
        return;
    }
    const auto text = [&step, seam, way, speed] {
        return fmt::format("{} stopped dead from {} px a tick, with {} held and nothing in its way; {}.",
                           step.object().id, roundedText(speed), directionName(way),
                           seam
                               ? fmt::format("it is at the seam before {}, so resolve one axis at a time, or skip "
                                             "faces that have a solid neighbour",
                                             step.nameOf(seam->thing))
                               : "the game has a solid or a limit there that was not recorded, or takes the keys away");
    };
    violations.emplace_back(step.violation(FindingKind::Stall, seam, text, speed)).ticksAgo = stall.ticks - 1;
}

} // namespace graze::core
