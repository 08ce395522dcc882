#include "motions/pointer/pointer.h"

#include "sim/methods.h"

namespace graze::core {
namespace {

void movePointer(const TickContext& tick, int body) {
    BodyState& state = tick.state.bodies[body];
    const Vec2 target = tick.state.input.pointer.value_or(state.at);
    state.velocity = target - state.at;
    state.remainder = {}; // The way to the pointer already holds what was left over.
    moveTowards(tick, body, target);
}

} // namespace

constinit const MotionType pointerMotion{
    .summary = "A player whose x and y go to the pointer.",
    .defaults = defaultsOf<Pointer>,
    .fields = [](Motion& motion) { return Fields{methodField(motion.as<Pointer>().method)}; },
    .keys = [](const Motion&) { return Keys{0}; },
    .readsPointer = true,
    .move = movePointer,
};

} // namespace graze::core
