#include "sim/step.h"

#include "sim/active.h"
#include "sim/arrivals.h"
#include "sim/escape.h"
#include "sim/outcome.h"
#include "sim/shove.h"
#include "sim/touches.h"
#include "sim/vanishing.h"

namespace graze::core {
namespace {

void startBody(const Level& level, int index, State& state) {
    const Body& body = level.bodies()[index];
    const Shape& shape = body.source->shape;
    state.bodies[index] = {
        .at = shape.at, .velocity = body.startVelocity, .angle = shape.angle, .health = body.source->health};
    if (const auto start = typeOf(body.motion).start) {
        start(level, index, state);
    }
}

void startBodies(const Level& level, State& state) {
    state.bodies.resize(level.bodies().size());
    for (int index = 0; index < std::ssize(state.bodies); ++index) {
        if (!isProp(level.bodies()[index].motion)) {
            startBody(level, index, state);
        }
    }
    for (const int index : level.groups().props) {
        startBody(level, index, state);
    }
}

/// Brings back the dead, and makes the scratch ready for the moves.
void beginTick(const TickContext& tick) {
    State& state = tick.state;
    Scratch& scratch = tick.scratch;
    scratch.changedCells.clear();
    const bool restarts =
        tick.level.scene().world.onDeath == OnDeath::Restart && std::ranges::any_of(state.bodies, &BodyState::dead);
    if (restarts) {
        startBodies(tick.level, state);
        bringAllBack(tick);
    } else {
        advanceVanishing(tick);
    }
    scratch.contacts.clear();
    scratch.events.clear();
    scratch.bends.clear();
    scratch.tracks.resize(state.bodies.size());
    scratch.freedoms.assign(state.bodies.size(), {});
    scratch.grid.fill(tick.bodyCount(), [&](int index) {
        BodyState& body = state.bodies[index];
        const bool returns = restarts || body.dead;
        if (body.dead) {
            startBody(tick.level, index, state);
        }
        scratch.tracks[index].begin(body.at, returns);
        const Body& own = tick.body(index);
        return isBouncer(own.motion) ? own.boundsAt(body.at).swept(body.velocity)
                                     : tick.obstacleOf(index).shape.bounds();
    });
}

/// For the bodies that are at their start.
void settleStarters(const TickContext& tick) {
    for (const std::vector<int>* group : {&tick.level.groups().npcs, &tick.level.groups().players}) {
        for (const int index : *group) {
            const auto settle = typeOf(tick.body(index).motion).settle;
            if (settle != nullptr && (tick.state.tick == 0 || tick.scratch.tracks[index].teleported)) {
                settle(tick, index);
            }
        }
    }
}

void moveBody(const TickContext& tick, int index) {
    if (const auto move = typeOf(tick.body(index).motion).move) {
        move(tick, index);
    }
}

/// A swept body first leaves the solids that it is in, and stays if it cannot.
void moveFreed(const TickContext& tick, int index) {
    const Body& body = tick.body(index);
    if (body.method != Method::Swept || isOnRails(body.motion) || leaveSolids(tick, index)) {
        moveBody(tick, index);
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

/// Moves them all at once, and then whatever they carry or push.
void moveKinematic(const TickContext& tick) {
    double farthest = 0; // px that a solid one moves
    forActive(tick, tick.level.groups().kinematic, [&](const TickContext&, int index) {
        moveBody(tick, index);
        farthest = std::max(farthest, tick.body(index).solid ? length(tick.state.bodies[index].velocity) : 0);
    });
    for (int index = 0; index < tick.bodyCount() && farthest > 0; ++index) {
        const MotionKind motion = tick.body(index).motion;
        if (isMover(motion) && !isOnRails(motion) && tick.isActive(index)) {
            carryAndPush(tick, index, farthest);
        }
    }
}

void moveBouncers(const TickContext& tick) {
    if (tick.level.groups().bouncers.empty()) {
        return;
    }
    for (const MotionType* type : motionTypes) {
        if (type->moveAll != nullptr) {
            type->moveAll(tick);
        }
    }
}

bool isFinite(const BodyState& body) {
    return std::isfinite(body.at.x + body.at.y + body.velocity.x + body.velocity.y);
}

void findAllTouches(const TickContext& tick) {
    for (int index = 0; index < tick.bodyCount(); ++index) {
        const bool mayTouch = !tick.scratch.freedoms[index].inTheOpen || tick.level.bodiesCanTouch();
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
    state.pickups.resize(level.pickupNames().size());
    state.destinations.resize(level.hasMechanics() ? level.groups().players.size() : 0);
    startBodies(level, state);
    if (std::ranges::any_of(level.bodies(), [](const Body& body) { return typeOf(body.motion).settle != nullptr; })) {
        Scratch scratch;
        const TickContext tick{level, state, scratch, nullptr, {}};
        beginTick(tick);
        settleStarters(tick);
    }
    return state;
}

void step(const Level& level, State& state, const Input& input, Scratch& scratch, Detail* detail) {
    GRAZE_ASSERT(state.bodies.size() == level.bodies().size() && state.doors.size() == level.doors().size());
    const TickContext tick{level, state, scratch, detail, state.input};
    ++state.tick;
    state.input = {input.keys, input.pointer ? input.pointer : state.input.pointer};
    beginTick(tick);
    restPortedPlayers(tick);
    moveKinematic(tick);
    placeArrivals(tick);
    forActive(tick, level.groups().npcs, moveFreed);
    forActive(tick, level.groups().players, moveFreed);
    settleStarters(tick);
    moveBouncers(tick);
    findAllTouches(tick);
    settleContacts(tick);
    rememberArrivals(tick);
    applyEffects(tick);
    forActive(tick, level.groups().props, moveBody);
    GRAZE_ASSERT(std::ranges::is_sorted(state.contacts));
    GRAZE_ASSERT(std::ranges::all_of(state.bodies, isFinite));
    if (detail != nullptr) {
        finishDetail(tick, *detail);
    }
}

} // namespace graze::core
