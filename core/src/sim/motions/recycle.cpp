#include "geometry/trig.h"
#include "sim/motions/motions.h"

namespace graze::core {
namespace {

constexpr int quadrant = 90; // degrees

const Recycle& settingsOf(const Level& level, int body) {
    return std::get<Recycle>(level.bodies()[body].source->motion);
}

int runnerOf(const Level& level, int body) {
    return level.bodyOf(level.bodies()[body].link);
}

Vec2 centreOf(const Level& level, int body) {
    return level.scene().objects[level.bodies()[runnerOf(level, body)].link].shape.at;
}

/// Moves a spike to a random whole angle of a quadrant. False if its runner is too near to all of them.
bool moveToQuadrant(const Level& level, int body, State& state, int number) {
    const double runner = state.bodies[runnerOf(level, body)].bearing;
    std::array<int, quadrant> allowed{};
    int count = 0;
    for (int angle = number * quadrant; angle < (number + 1) * quadrant; ++angle) {
        if (angleBetween(angle, runner) > settingsOf(level, body).farAngle) {
            allowed[count++] = angle;
        }
    }
    if (count == 0) {
        return false;
    }
    const Vec2 centre = centreOf(level, body);
    BodyState& spike = state.bodies[body];
    spike.bearing = allowed[state.random.below(count)];
    spike.angle = spike.bearing;
    spike.at = centre + direction(spike.bearing) * length(level.bodies()[body].source->shape.at - centre);
    spike.armed = false;
    return true;
}

int quadrantOf(const BodyState& spike) {
    return static_cast<int>(spike.bearing / quadrant);
}

} // namespace

void startRecycle(const Level& level, int body, State& state) {
    state.bodies[body].bearing = bearingOf(state.bodies[body].at - centreOf(level, body));
}

void shuffleSpike(const Level& level, int body, State& state) {
    if (settingsOf(level, body).shuffle) {
        moveToQuadrant(level, body, state, quadrantOf(state.bodies[body]));
    }
}

void moveRecycle(const TickContext& tick, int body) {
    const Recycle& recycle = settingsOf(tick.level, body);
    BodyState& spike = tick.state.bodies[body];
    const double apart = angleBetween(spike.bearing, tick.state.bodies[runnerOf(tick.level, body)].bearing);
    spike.armed = spike.armed || apart < recycle.nearAngle;
    if (spike.armed && apart > recycle.farAngle &&
        moveToQuadrant(tick.level, body, tick.state, (quadrantOf(spike) + 3) % 4)) {
        tick.scratch.tracks[body].teleported = true;
    }
}

} // namespace graze::core
