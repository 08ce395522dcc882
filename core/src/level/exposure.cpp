#include "level/exposure.h"

namespace graze::core {

bool isBuried(const Level& level, Vec2 from, Vec2 to, Vec2 outward, const BuryingTest& counts) {
    constexpr double margin = 2 * touchTolerance;    // px by which a solid may miss the edge and still be against it
    constexpr double standOff = 10 * touchTolerance; // px that a solid's edge is looked at from outside
    constexpr double longestGap = 1e-3;              // px; the stand-off opens gaps where sharp corners meet the edge

    from = from + outward * standOff;
    to = to + outward * standOff;
    const double gap = std::min(0.25, longestGap / length(to - from));
    for (double covered = 0; covered + gap < 1;) {
        const double probe = covered + gap;
        const Box spot = Box::at(from + (to - from) * probe).grown(margin);
        level.forStill(spot, [&](const Obstacle& obstacle) {
            if (!obstacle.surface->solid || obstacle.surface->oneWay || !counts(obstacle)) {
                return;
            }
            obstacle.shape.forPieces(spot, [&](const Convex& piece) {
                if (const auto inside = stretchWithin(from, to, piece, margin); inside && inside->from <= probe) {
                    covered = std::max(covered, inside->to);
                }
            });
        });
        if (covered < probe) {
            return false;
        }
    }
    return true;
}

} // namespace graze::core
