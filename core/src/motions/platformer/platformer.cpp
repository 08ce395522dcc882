#include "motions/platformer/platformer.h"

#include "motions/platformer/hints.h"
#include "motions/platformer/tick.h"

namespace graze::core {
namespace {

Fields platformerFields(Motion& motion) {
    using enum Quantity;
    auto& own = motion.as<Platformer>();
    return {
        methodField(own.method),
        speedField(own.speed),
        accelField(own.accel),
        Field{"air_accel", &own.airAccel, Acceleration}.captioned(
            "In the air", "The most that the speed changes in a tick in the air. If empty, there is no limit.",
            "instant"),
        gravityField(own.gravity),
        Field{"max_fall", &own.maxFall, Speed}.captioned("Fastest fall"),
        jumpsField(own.jumps),
        Field{"jump_cut", &own.jumpCut, Share}.captioned(
            "Jump cut", "The share of the upward speed that is kept when jump is let go."),
        Field{"coyote", &own.coyote, Ticks}.captioned("Coyote time",
                                                      "How long after leaving a floor a jump still counts."),
        Field{"buffer", &own.buffer, Ticks}.captioned("Jump buffer", "How long before landing a press still counts."),
        Field{"corner", &own.corner, Distance}.captioned("Corner",
                                                         "How far a rising body is shifted past a ceiling's corner."),
        Field{"max_slope", &own.maxSlope, Slope}.captioned("Steepest floor"),
        Field{"climb", &own.climb, Speed}.captioned("Climb", "The speed on a ladder."),
    };
}

Gait platformerGait(const Motion& motion) {
    const auto& own = motion.as<Platformer>();
    return {own.maxSlope, own.corner, std::max({1.0, own.climb, own.maxFall})};
}

} // namespace

constinit const MotionType platformerMotion{
    .summary = "A player that is seen from the side, and has gravity.",
    .defaults = defaultsOf<Platformer>,
    .fields = platformerFields,
    .keys = [](const Motion&) -> Keys { return arrowKeys | bitsOf(Key::Jump); },
    .gait = platformerGait,
    .settle = settlePlatformer,
    .move = movePlatformer,
    .hints = &platformerHints,
};

} // namespace graze::core
