#include "sim/ladders.h"

#include "sim/cast.h"

namespace graze::core {
namespace {

/// Just wide enough to be in both of two ladders whose seam it lies on.
Convex middleLine(const Body& body, Vec2 at) {
    const Box box = body.boundsAt(at);
    const double x = box.centre().x;
    return Convex::box({{x - 2 * touchTolerance, box.min.y}, {x + 2 * touchTolerance, box.max.y}});
}

template <class Visit>
void forLaddersIn(const TickContext& tick, int body, const Convex& shape, Visit visit) {
    tick.forNear(body, shape.bounds(), [&](const Obstacle& obstacle, Meeting) {
        if (obstacle.surface->climbable && overlaps(shape, obstacle.shape)) {
            visit(obstacle.shape);
        }
    });
}

bool isInLadder(const TickContext& tick, int body, const Convex& shape) {
    bool found = false;
    forLaddersIn(tick, body, shape, [&](const Placed&) { found = true; });
    return found;
}

} // namespace

bool isOnLadder(const TickContext& tick, int body, Vec2 at) {
    return isInLadder(tick, body, middleLine(tick.body(body), at));
}

std::optional<double> heightToLadderTop(const TickContext& tick, int body, double reach) {
    for (double height = 0; height <= reach + touchTolerance;) {
        const Convex line = middleLine(tick.body(body), tick.state.bodies[body].at + upward * height);
        double further = 0;
        forLaddersIn(tick, body, line,
                     [&](const Placed& ladder) { further = std::max(further, exitDistance(line, upward, ladder)); });
        if (further == 0) {
            return height;
        }
        height += further;
    }
    return std::nullopt;
}

bool ladderGoesOnAbove(const TickContext& tick, int body, Vec2 point) {
    return isInLadder(tick, body, Convex::box(Box::at(point + upward * cornerProbe).grown(2 * touchTolerance)));
}

} // namespace graze::core
