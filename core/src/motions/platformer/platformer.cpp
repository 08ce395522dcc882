#include "motions/platformer/platformer.h"

#include "motions/platformer/hints.h"
#include "motions/platformer/tick.h"

namespace graze::core {
namespace {

Fields abilityFields(Platformer& own) {
    using enum Quantity;
    return {
        Field{"decel", &own.decel, Acceleration}.captioned(
            "Braking", "The most that the speed changes in a tick on a floor, while no direction is held.", "as above"),
        Field{"air_decel", &own.airDecel, Acceleration}.captioned("Air braking", "The same, in the air.", "as above"),
        Field{"fall_gravity", &own.fallGravity, Acceleration}.captioned("Fall gravity", "Gravity while it falls.",
                                                                        "as gravity"),
        Field{"hang", &own.hang, Speed}.captioned("Hang", "Under this upright speed, holding jump halves gravity."),
        Field{"jump_hold", &own.jumpHold, Ticks}.captioned("Jump hold",
                                                           "How long after a jump holding it keeps gravity off."),
        Field{"wall_slide", &own.wallSlide, Speed}.captioned(
            "Wall slide", "The fastest fall while it presses against a wall.", "off"),
        Field{"wall_jump", &own.wallJump, Speed}.captioned("Wall jump", "Its speed away from the wall, and up.", "off"),
        Field{"lock", &own.lock, Ticks}.captioned("Steering lock",
                                                  "How long it cannot steer after a wall jump or a sideways spring."),
        Field{"dash", &own.dash, Speed}.captioned("Dash", "The speed of a dash.", "off"),
        Field{"dash_ticks", &own.dashTicks, Period}.captioned("Dash time", "How long a dash lasts."),
        Field{"dashes", &own.dashes, Count}.captioned("Dashes", "How many it has before it must land."),
    };
}

Fields basicFields(Platformer& own) {
    using enum Quantity;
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

Fields platformerFields(Motion& motion) {
    return withLenient(basicFields(motion.as<Platformer>()), abilityFields(motion.as<Platformer>()));
}

Keys platformerKeys(const Motion& motion) {
    return arrowKeys | bitsOf(Key::Jump) | (motion.as<Platformer>().dash ? bitsOf(Key::Dash) : 0);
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
    .keys = platformerKeys,
    .gait = platformerGait,
    .settle = settlePlatformer,
    .move = movePlatformer,
    .launched = launchPlatformer,
    .hints = &platformerHints,
};

} // namespace graze::core
