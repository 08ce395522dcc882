#include "sim/motions/motions.h"
#include "sim/shove.h"

namespace graze::core {

void movePaths(const TickContext& tick) {
    double farthest = 0; // px that a solid one moves
    for (const int index : tick.level.groups().paths) {
        const Body& body = tick.body(index);
        if (!tick.isActive(index) || body.route->length() == 0) {
            continue;
        }
        BodyState& state = tick.state.bodies[index];
        state.travelled = std::fmod(state.travelled + std::get<Path>(body.source->motion).speed, body.route->length());
        const Vec2 at = body.source->shape.at + body.route->offsetAt(state.travelled);
        state.velocity = at - state.at;
        tick.place(index, at);
        farthest = std::max(farthest, body.solid ? length(state.velocity) : 0);
    }
    for (int index = 0; index < tick.bodyCount() && farthest > 0; ++index) {
        const MotionKind motion = tick.body(index).motion;
        if (isMover(motion) && motion != MotionKind::Orbit && tick.isActive(index)) {
            carryAndPush(tick, index, farthest);
        }
    }
}

} // namespace graze::core
