#include "sim/methods.h"
#include "sim/motions/motions.h"

namespace graze::core {

void movePointer(const TickContext& tick, int body) {
    BodyState& state = tick.state.bodies[body];
    const Vec2 target = tick.state.input.pointer.value_or(state.at);
    state.velocity = target - state.at;
    state.remainder = {}; // The way to the pointer already holds what was left over.
    moveTowards(tick, body, target);
}

} // namespace graze::core
