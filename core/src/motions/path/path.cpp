#include "motions/path/path.h"

#include "motions/solver_hints.h"
#include "sim/tick_context.h"

namespace graze::core {
namespace {

Fields pathFields(Motion& motion) {
    auto& path = motion.as<Path>();
    return {Field{"points", &path.points, Quantity::Coordinate, required}.captioned(
                "Path", "x, y pairs from where it is placed. In the inspector, semicolons part them."),
            speedField(path.speed),
            Field{"loop", &path.loop}.captioned("Loop", "It goes round instead of there and back.")};
}

Waypoints pathWaypoints(const Motion& motion) {
    const auto& path = motion.as<Path>();
    return {path.points, path.loop, path.speed};
}

void movePath(const TickContext& tick, int index) {
    const Body& body = tick.body(index);
    if (body.route->length() == 0) {
        return;
    }
    BodyState& state = tick.state.bodies[index];
    double& travelled = state.own<PathState>().travelled;
    travelled += tick.settingsOf<Path>(index).speed;
    travelled = travelled < body.route->length() ? travelled : std::fmod(travelled, body.route->length());
    const Vec2 at = body.source->shape.at + body.route->offsetAt(travelled);
    state.velocity = at - state.at;
    tick.place(index, at);
}

constexpr SolverHints pathHints{
    .settings = "points speed loop",
    .phase = [](const BodyState& state) { return state.own<PathState>().travelled; },
};

} // namespace

constinit const MotionType pathMotion{
    .summary = "It follows a path, and nothing stops it.",
    .defaults = defaultsOf<Path>,
    .fields = pathFields,
    .waypoints = pathWaypoints,
    .move = movePath,
    .hints = &pathHints,
};

} // namespace graze::core
