#include "sim/step.h"

#include "sim/active.h"
#include "sim/escape.h"
#include "sim/motions/motions.h"
#include "sim/outcome.h"
#include "sim/touches.h"

namespace graze::core {
namespace {

BodyState startOf(const Level& level, int index) {
    const Body& body = level.bodies()[index];
    BodyState state;
    state.at = body.source->shape.at;
    state.angle = body.source->shape.angle;
    state.velocity = body.startVelocity;
    state.health = body.source->health;
    if (body.motion == MotionKind::Orbit) {
        startOrbit(level, index, state);
    }
    return state;
}

void startBodies(const Level& level, State& state) {
    const auto count = static_cast<int>(level.bodies().size());
    state.bodies.resize(count);
    for (int index = 0; index < count; ++index) {
        state.bodies[index] = startOf(level, index);
    }
    for (const int index : level.groups().recycled) {
        startRecycle(level, index, state);
        shuffleSpike(level, index, state);
    }
}

void openDoors(State& state) {
    for (Door& door : state.doors) {
        door = door == Door::Opening || door == Door::Open ? Door::Open : Door::Shut;
    }
}

void restart(const Level& level, State& state) {
    startBodies(level, state);
    for (Door& door : state.doors) {
        door = door == Door::Open ? Door::Returned : Door::Shut;
    }
}

/// Brings back the dead, and makes the scratch ready for the moves.
void beginTick(const TickContext& tick) {
    State& state = tick.state;
    const bool restarts =
        tick.level.scene().world.onDeath == OnDeath::Restart && std::ranges::any_of(state.bodies, &BodyState::dead);
    if (restarts) {
        restart(tick.level, state);
    } else {
        openDoors(state);
    }
    Scratch& scratch = tick.scratch;
    scratch.contacts.clear();
    scratch.events.clear();
    scratch.bends.clear();
    scratch.tracks.resize(state.bodies.size());
    scratch.grid.fill(tick.bodyCount(), [&](int index) {
        BodyState& body = state.bodies[index];
        const bool returns = restarts || body.dead;
        if (body.dead) {
            body = startOf(tick.level, index);
        }
        scratch.tracks[index] = {body.at, body.at, -1, returns, returns};
        const Body& own = tick.body(index);
        return own.motion == MotionKind::Bounce ? own.boundsAt(body.at).swept(body.velocity)
                                                : tick.obstacleOf(index).shape.bounds();
    });
}

/// For the platformers that are at their start.
void findFooting(const TickContext& tick) {
    for (const int index : tick.level.groups().players) {
        if (tick.body(index).motion == MotionKind::Platformer &&
            (tick.state.tick == 0 || tick.scratch.tracks[index].teleported)) {
            startPlatformer(tick, index);
        }
    }
}

void movePlayer(const TickContext& tick, int index) {
    const Body& body = tick.body(index);
    if (body.method == Method::Swept && body.motion != MotionKind::Orbit && !leaveSolids(tick, index)) {
        return;
    }
    switch (body.motion) {
    case MotionKind::Pointer: movePointer(tick, index); break;
    case MotionKind::Grid: moveGrid(tick, index); break;
    case MotionKind::Walk: moveWalk(tick, index); break;
    case MotionKind::Platformer: movePlatformer(tick, index); break;
    case MotionKind::Orbit: moveOrbit(tick, index); break;
    default: break;
    }
}

/// Calls `act(tick, body)` for each body of `group` that is active.
template <class Act>
void forActive(const TickContext& tick, std::span<const int> group, Act act) {
    for (const int index : group) {
        if (tick.isActive(index)) {
            act(tick, index);
        }
    }
}

void findAllTouches(const TickContext& tick) {
    for (int index = 0; index < tick.bodyCount(); ++index) {
        const bool mayTouch = !tick.scratch.tracks[index].inTheOpen || tick.level.bodiesCanTouch();
        if (mayTouch && isMover(tick.body(index).motion) && tick.isActive(index)) {
            findTouches(tick, index);
        }
    }
}

} // namespace

State startState(const Level& level) {
    State state;
    state.random = level.random();
    state.doors.assign(level.doors().size(), Door::Shut);
    startBodies(level, state);
    if (std::ranges::count(level.bodies(), MotionKind::Platformer, &Body::motion) > 0) {
        Scratch scratch;
        const TickContext tick{level, state, scratch, nullptr, {}};
        beginTick(tick);
        findFooting(tick);
    }
    return state;
}

void step(const Level& level, State& state, const Input& input, Scratch& scratch, Detail* detail) {
    const TickContext tick{level, state, scratch, detail, state.input};
    ++state.tick;
    state.input = {input.keys, input.pointer ? input.pointer : state.input.pointer};
    beginTick(tick);
    movePaths(tick);
    forActive(tick, level.groups().players, movePlayer);
    findFooting(tick);
    moveBouncers(tick);
    findAllTouches(tick);
    settleContacts(tick);
    applyEffects(tick);
    forActive(tick, level.groups().recycled, moveRecycle);
    if (detail != nullptr) {
        finishDetail(tick, *detail);
    }
}

} // namespace graze::core
