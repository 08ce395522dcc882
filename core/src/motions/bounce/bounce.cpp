#include "motions/bounce/bounce.h"

#include "motions/bounce/tick.h"
#include "motions/solver_hints.h"

namespace graze::core {
namespace {

Fields bounceFields(Motion& motion) {
    return {Field{"velocity", &motion.as<Bounce>().velocity, Quantity::Velocity}.captioned(
        "Velocity", "At the start. If empty, each part is random in ±3.", "random")};
}

Vec2 launchVelocity(const Motion& motion, Random& random) {
    constexpr double most = 3; // px a tick, on each axis
    const std::optional<Vec2>& given = motion.as<Bounce>().velocity;
    // Braces evaluate left to right, so every compiler draws x before y.
    return given ? *given : Vec2{random.between(-most, most), random.between(-most, most)};
}

constexpr SolverHints bounceHints{
    .settings = "velocity",
    .addState = [](const SearchedBody& body, StateDigest&) { return body.state().velocity; },
};

} // namespace

constinit const MotionType bounceMotion{
    .summary = "It reflects off solids and keeps its speed.",
    .defaults = defaultsOf<Bounce>,
    .fields = bounceFields,
    .startVelocity = launchVelocity,
    .moveAll = bounceAll,
    .hints = &bounceHints,
};

} // namespace graze::core
