#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A velocity that keeps growing into a surface that blocks it: `build-up`.

namespace graze::core {
namespace {

constexpr int leastTicks = 10;
constexpr int leastTicksAtAWall = 30; // A run at a wall speeds up as any other does.
constexpr double leastSpeed = 2;      // px a tick

bool pressesHarderOn(const BodyStep& step, const Abutment& face) {
    const std::optional<Vec2> before = step.velocityBefore();
    const std::optional<Vec2> after = step.velocityAfter();
    return before && after && dot(*after, face.normal) < std::min(0.0, dot(*before, face.normal)) - 1e-4 &&
           std::abs(dot(step.move - face.move, face.normal)) <= step.reach();
}

} // namespace

void checkBuildUp(const BodyStep& step, std::vector<Violation>& violations) {
    BodyHistory::BuildUp& memory = step.history.buildUp;
    const Surroundings& around = step.around;
    const std::array faces{&around.floor, &around.ceiling, &around.leftWall, &around.rightWall};
    const auto* pressed =
        std::ranges::find_if(faces, [&](const auto* own) { return *own && pressesHarderOn(step, **own); });
    const bool slides = around.atSlope && (step.state().grounded == false || around.shoved);
    if (pressed == faces.end() || slides || !step.hasFreeMotion() || around.inField || around.inside) {
        memory = {};
        return;
    }
    const Abutment& face = ***pressed;
    // On a slope, a run that speeds up presses harder too.
    const Vec2 inward = *pressed == &around.floor ? downward : -face.normal;
    const double speed = dot(*step.velocityAfter(), inward);
    if (memory.ticks == 0 || dot(memory.normal, face.normal) < 0.9 || speed <= dot(*step.velocityBefore(), inward)) {
        memory = {face.normal, 0, std::max(0.0, dot(*step.velocityBefore(), inward))};
    }
    ++memory.ticks;
    const bool isFloor = *pressed == &around.floor;
    const bool isTooFast = speed >= memory.from + leastSpeed && speed >= dot(step.move, inward) + leastSpeed &&
                           (isFloor || speed > 1.5 * step.history.traits.fastest);
    if (memory.ticks < (isFloor ? leastTicks : leastTicksAtAWall) || !isTooFast ||
        (!isFloor && !step.state().recorded)) {
        return;
    }
    const auto text = [&step, face, speed, memory, isFloor] {
        return fmt::format(
            "{} is blocked by {}, but its speed into that has grown from {} to {} px a tick in {} ticks, "
            "so it will {} off the edge; set that part of its velocity to 0 when it is blocked.",
            step.object().id, step.nameOf(face.solid.thing), roundedText(memory.from), roundedText(speed), memory.ticks,
            isFloor ? "plummet" : "shoot");
    };
    violations.emplace_back(step.violation(FindingKind::BuildUp, face.solid, text, speed)).ticksAgo = memory.ticks - 1;
}

} // namespace graze::core
