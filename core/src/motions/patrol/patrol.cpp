#include "motions/patrol/patrol.h"

#include "motions/solver_hints.h"
#include "sim/move_and_slide.h"

namespace graze::core {
namespace {

constexpr double patrolMaxSlope = 50; // degrees, as a platformer's by default

struct PatrolState {
    bool hasTurned; ///< An odd number of times.
};

Fields patrolFields(Motion& motion) {
    auto& own = motion.as<Patrol>();
    return {Field{"speed", &own.speed, Quantity::Velocity}.captioned("Speed", "Below 0, it starts to the left."),
            gravityField(own.gravity), Field{"max_fall", &own.maxFall, Quantity::Speed}.captioned("Fastest fall"),
            Field{"ledges", &own.ledges}.captioned("Turns at ledges", "Otherwise it walks off them.")};
}

/// Whether there is floor under its front after `run` px to the right. A box stands on a slope by one corner only, so
/// there the floor may lie well below the other.
bool hasFloorAhead(const TickContext& tick, int body, double run, bool isOnSlope) {
    const FloorRule rule(tick.body(body));
    const Box box = tick.body(body).boundsAt(tick.state.bodies[body].at);
    const double rise = std::min(rule.greatestDrop(std::abs(run)), box.size().y / 2);
    const double front = (run > 0 ? box.max.x : box.min.x) + run - std::copysign(2 * cornerProbe, run);
    const Convex toe = Convex::box(Box::at({front, box.max.y - rise}).grown(cornerProbe));
    const Vec2 down = downward * (rise + rule.greatestDrop(box.size().x + std::abs(run)));
    std::optional<Hit> first;
    tick.forNear(body, toe.bounds().swept(down), [&](const Obstacle& other, Meeting meeting) {
        if (meeting == Meeting::Block || tick.isPlatform(body, other, meeting)) {
            const std::optional<Hit> hit = firstOverlap(toe, down, other.shape);
            first = hit && (!first || hit->time < first->time) ? hit : first;
        }
    });
    if (!first || first->time * down.y <= rise) {
        return first.has_value();
    }
    return rule.isFloor(first->normal) && (isOnSlope || first->normal != upward);
}

/// Its velocity along x, after it has turned at a ledge. With one on each side, it stands.
double strideOf(const TickContext& tick, int body, std::span<const Blocker> floors) {
    const auto& settings = tick.settingsOf<Patrol>(body);
    bool& hasTurned = tick.state.bodies[body].own<PatrolState>().hasTurned;
    const double run = hasTurned ? 0.0 - settings.speed : settings.speed;
    const bool isOnSlope = std::ranges::any_of(floors, [](const Blocker& own) { return own.hit.normal != upward; });
    if (floors.empty() || !settings.ledges || run == 0 || hasFloorAhead(tick, body, run, isOnSlope)) {
        return run;
    }
    if (!hasFloorAhead(tick, body, -run, isOnSlope)) {
        return 0;
    }
    hasTurned = !hasTurned;
    tick.note(body, SolverStep::Kind::Turn, {-run, 0});
    return -run;
}

void movePatrol(const TickContext& tick, int body) {
    const auto& settings = tick.settingsOf<Patrol>(body);
    BodyState& state = tick.state.bodies[body];
    const std::span<const Blocker> floors = floorsUnder(tick, body, state.at);
    const bool isOnFloor = !floors.empty();
    const double run = strideOf(tick, body, floors);
    const double before = state.velocity.y;
    state.velocity = {run, std::min(before + settings.gravity, settings.maxFall)};
    tick.note(body, SolverStep::Kind::Fall, state.velocity, {}, state.velocity.y - before);

    const Vec2 target = state.at + state.velocity;
    tick.scratch.tracks[body].wanted = target;
    tick.note(body, SolverStep::Kind::Want, state.velocity);
    MoveAndSlide(tick, body, target).run(isOnFloor);
    if (run != 0 && state.velocity.x * run <= 0) { // A wall has stopped it.
        state.own<PatrolState>().hasTurned = !state.own<PatrolState>().hasTurned;
    }
    state.grounded = standOnFloors(tick, body, target);
    state.velocity.y = state.grounded ? 0 : state.velocity.y;
}

Vec2 addPatrolState(const SearchedBody& body, StateDigest& digest) {
    digest.add(body.state().own<PatrolState>().hasTurned ? 1 : 0);
    return {0, body.state().velocity.y};
}

constexpr SolverHints patrolHints{.settings = "speed gravity max_fall ledges", .addState = addPatrolState};

} // namespace

constinit const MotionType patrolMotion{
    .summary = "An enemy that walks, and turns at walls and ledges.",
    .defaults = defaultsOf<Patrol>,
    .fields = patrolFields,
    .gait = [](const Motion&) { return Gait{.maxSlope = patrolMaxSlope}; },
    .settle =
        [](const TickContext& tick, int body) {
            tick.state.bodies[body].grounded = !floorsUnder(tick, body, tick.state.bodies[body].at).empty();
        },
    .move = movePatrol,
    .hints = &patrolHints,
};

} // namespace graze::core
