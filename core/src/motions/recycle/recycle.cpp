#include "motions/recycle/recycle.h"

#include "geometry/trig.h"
#include "motions/orbit/orbit.h"
#include "motions/solver_hints.h"
#include "sim/tick_context.h"

namespace graze::core {
namespace {

constexpr int quadrant = 90; // degrees

Fields recycleFields(Motion& motion) {
    auto& recycle = motion.as<Recycle>();
    return {Field{"runner", &recycle.runner, Quantity::None, required}.captioned(
                "Runner", "The id of the orbiting body that it waits for."),
            Field{"near", &recycle.nearAngle, Quantity::Spread}.captioned(
                "Near", "It turns active when the runner is less than this away."),
            Field{"far", &recycle.farAngle, Quantity::Spread}.captioned(
                "Far", "Once active, it moves on when the runner is more than this away."),
            Field{"shuffle", &recycle.shuffle}.captioned("Shuffle", "It starts at a random place in its quadrant.")};
}

constexpr MotionLink runnerLink{
    .key = "runner",
    .id = [](Motion& motion) -> std::string& { return motion.as<Recycle>().runner; },
    .accepts = [](const Object& target) { return kindOf(target.motion) == MotionKind::Orbit; },
    .verb = "waits for",
    .demand = "have the motion orbit",
    .lack = "there is no runner to wait for. Give a circle the motion orbit first.",
};

const Recycle& recycleOf(const Level& level, int body) {
    return level.bodies()[body].source->motion.as<Recycle>();
}

int runnerOf(const Level& level, int body) {
    return level.bodyOf(level.bodies()[body].link);
}

Vec2 centreOf(const Level& level, int body) {
    return level.scene().objects[level.bodies()[runnerOf(level, body)].link].shape.at;
}

/// Moves a spike to a random whole angle of a quadrant. False if its runner is too near to all of them.
bool moveToQuadrant(const Level& level, int body, State& state, int number) {
    const double runner = state.bodies[runnerOf(level, body)].own<OrbitState>().bearing;
    std::array<int, quadrant> allowed{};
    int count = 0;
    for (int angle = number * quadrant; angle < (number + 1) * quadrant; ++angle) {
        if (angleBetween(angle, runner) > recycleOf(level, body).farAngle) {
            allowed[count++] = angle;
        }
    }
    if (count == 0) {
        return false;
    }
    const Vec2 centre = centreOf(level, body);
    BodyState& spike = state.bodies[body];
    spike.angle = allowed[state.random.below(count)];
    spike.own<RecycleState>().bearing = spike.angle;
    spike.at = centre + direction(spike.angle) * length(level.bodies()[body].source->shape.at - centre);
    spike.armed = false;
    return true;
}

int quadrantOf(const BodyState& spike) {
    return static_cast<int>(spike.own<RecycleState>().bearing / quadrant);
}

void startRecycle(const Level& level, int body, State& state) {
    BodyState& spike = state.bodies[body];
    spike.own<RecycleState>().bearing = bearingOf(spike.at - centreOf(level, body));
    if (recycleOf(level, body).shuffle) {
        moveToQuadrant(level, body, state, quadrantOf(spike));
    }
}

/// Arms a spike that its runner is near, and moves one that the runner has left behind.
void moveRecycle(const TickContext& tick, int body) {
    const Recycle& recycle = recycleOf(tick.level, body);
    BodyState& spike = tick.state.bodies[body];
    const double apart = angleBetween(spike.own<RecycleState>().bearing,
                                      tick.state.bodies[runnerOf(tick.level, body)].own<OrbitState>().bearing);
    spike.armed = spike.armed || apart < recycle.nearAngle;
    if (spike.armed && apart > recycle.farAngle &&
        moveToQuadrant(tick.level, body, tick.state, (quadrantOf(spike) + 3) % 4)) {
        tick.scratch.tracks[body].teleported = true;
    }
}

Vec2 addRecycleState(const SearchedBody& body, StateDigest& digest) {
    const double bearing = body.state().own<RecycleState>().bearing;
    digest.add(bearing, 0);
    digest.add(body.state().armed ? 1 : 0);
    digest.region.add(stepOf(bearing, quadrant));
    return {};
}

constexpr SolverHints recycleHints{.settings = "runner near far shuffle", .addState = addRecycleState};

} // namespace

constinit const MotionType recycleMotion{
    .summary = "A spike that moves elsewhere on the circle once a runner has passed it.",
    .defaults = defaultsOf<Recycle>,
    .fields = recycleFields,
    .shape = ShapeKind::Spike,
    .link = &runnerLink,
    .start = startRecycle,
    .move = moveRecycle,
    .hints = &recycleHints,
};

} // namespace graze::core
