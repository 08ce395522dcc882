#include "sim/conveyors.h"

#include "sim/floors.h"
#include "sim/methods.h"
#include <set>

namespace graze::core {
namespace {

/// The conveyors that act on one body. Each velocity counts once, so that seams do not show.
class Belts {
public:
    void add(const Obstacle& obstacle) {
        if (const std::optional<Vec2>& velocity = obstacle.surface->conveyor) {
            m_velocities.emplace(velocity->x, velocity->y);
            m_first = std::min(m_first.value_or(obstacle.thing), obstacle.thing);
        }
    }

    /// Moves it by their mean, on those axes, and says how far that was meant to be.
    Vec2 convey(const TickContext& tick, int body, Vec2 axes) const {
        Vec2 move;
        for (const auto& [x, y] : m_velocities) {
            move = move + Vec2{x * axes.x, y * axes.y} / static_cast<double>(m_velocities.size());
        }
        if (m_first && move != Vec2{}) {
            tick.note(body, SolverStep::Kind::Carry, move, *m_first);
            conveyBy(tick, body, move);
        }
        return move;
    }

private:
    std::set<std::pair<double, double>> m_velocities;
    std::optional<Thing> m_first;
};

} // namespace

void rideFloors(const TickContext& tick, int body) {
    BodyState& state = tick.state.bodies[body];
    if (!tick.level.hasConveyors() || state.velocity.y < 0) {
        return;
    }
    Belts belts;
    bool isOnSlope = false;
    for (const Blocker& floor : floorsUnder(tick, body, state.at, floorReach(tick.body(body), state.grounded))) {
        belts.add(floor.obstacle);
        isOnSlope = isOnSlope || floor.hit.normal != upward;
    }
    const double run = std::abs(belts.convey(tick, body, rightward).x);
    if (run == 0) {
        return;
    }
    const double drop = FloorRule(tick.body(body)).greatestDrop(run) + touchTolerance;
    const std::span<const Blocker> below = floorsUnder(tick, body, state.at, drop);
    if (!below.empty() && (isOnSlope || below.front().hit.normal != upward)) { // Down a slope, but not down a step.
        state.at = restingPlace(tick, body, state.at + downward * below.front().hit.time, below.front());
        tick.bend(body, 0, state.at);
    }
}

void driftAtCentre(const TickContext& tick, int body) {
    if (!tick.level.hasConveyors()) {
        return;
    }
    const Vec2 centre = tick.body(body).boundsAt(tick.state.bodies[body].at).centre();
    Belts belts;
    tick.forNear(body, Box::at(centre).grown(touchTolerance), [&](const Obstacle& obstacle, Meeting) {
        if (obstacle.surface->conveyor && contains(obstacle.shape, centre)) {
            belts.add(obstacle);
        }
    });
    belts.convey(tick, body, {1, 1});
}

} // namespace graze::core
