#include "motions/platformer/dash.h"

#include "motions/platformer/platformer.h"

#include <numbers>

namespace graze::core {
namespace {

void beginDash(const TickContext& tick, int body) {
    BodyState& state = tick.state.bodies[body];
    auto& own = state.own<PlatformerState>();
    own.dashX = static_cast<std::int16_t>(tick.heldWay(Key::Left, Key::Right));
    own.dashY = static_cast<std::int16_t>(tick.heldWay(Key::Up, Key::Down));
    if (own.dashX == 0 && own.dashY == 0) {
        own.dashX = own.facesLeft ? -1 : 1;
    }
    own.dashLeft = static_cast<int>(tick.settingsOf<Platformer>(body).dashTicks);
    ++own.dashesUsed;
    own.lock = own.hold = 0;
    own.jumping = own.cutPending = state.climbing = false;
    tick.raise(EventType::Dash, body);
}

} // namespace

void endDash(const TickContext& tick, int body) {
    BodyState& state = tick.state.bodies[body];
    auto& own = state.own<PlatformerState>();
    if (own.isDashing() && own.dashLeft == 0) {
        const double speed = tick.settingsOf<Platformer>(body).speed;
        state.velocity = {std::clamp(state.velocity.x, 0.0 - speed, speed), 0};
        own.dashX = own.dashY = 0;
        tick.note(body, SolverStep::Kind::EndDash, state.velocity);
    }
}

bool dash(const TickContext& tick, int body, bool isOnFloor) {
    const auto& settings = tick.settingsOf<Platformer>(body);
    if (!settings.dash) {
        return false;
    }
    BodyState& state = tick.state.bodies[body];
    auto& own = state.own<PlatformerState>();
    own.dashesUsed = isOnFloor && !own.isDashing() ? 0 : own.dashesUsed;
    if (tick.pressed(Key::Dash) && own.dashesUsed < settings.dashes) {
        beginDash(tick, body);
        own.facesLeft = own.dashX != 0 ? own.dashX < 0 : own.facesLeft;
    }
    if (!own.isDashing()) {
        const double way = tick.heldWay(Key::Left, Key::Right);
        own.facesLeft = way != 0 ? way < 0 : own.facesLeft;
        return false;
    }
    const double share = own.dashX != 0 && own.dashY != 0 ? std::numbers::sqrt2 / 2 : 1;
    state.velocity = Vec2{} + Vec2{own.dashX * share, own.dashY * share} * *settings.dash;
    tick.note(body, SolverStep::Kind::Dash, state.velocity, {}, --own.dashLeft);
    return true;
}

} // namespace graze::core
