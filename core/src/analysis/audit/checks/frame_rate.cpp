#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// Like jumps that reach unlike heights at unlike time steps: `frame-rate`.

namespace graze::core {
namespace {

using Jump = BodyTraits::Jump;

constexpr double leastStepRatio = 1.4;
constexpr double leastShare = 0.03; // of the height

double gravityOf(const Jump& jump) { // px a second²
    return 2 * jump.height / (jump.seconds * jump.seconds);
}

/// Whether it rose as a thrown thing does, and was not cut short or boosted.
bool isWhole(const Jump& jump) {
    return jump.ticks >= 3 && std::abs(jump.speed * jump.seconds / 2 - jump.height) <=
                                  0.15 * jump.height + jump.speed * jump.timeStep() / 2;
}

/// Their first ticks may differ by what gravity takes in one.
bool areAlike(const Jump& fine, const Jump& coarse) {
    return std::abs(fine.speed - coarse.speed) <= 0.01 * fine.speed + 1.25 * gravityOf(fine) * coarse.timeStep();
}

void compare(const BodyStep& step, const Jump& jump, const Jump& other, std::vector<Violation>& violations) {
    const Jump& fine = jump.timeStep() < other.timeStep() ? jump : other;
    const Jump& coarse = &fine == &jump ? other : jump;
    const double difference = std::abs(fine.height - coarse.height);
    const double unseen =
        gravityOf(fine) * coarse.timeStep() * coarse.timeStep() / 8; // px of the top, between two frames
    if (coarse.timeStep() < leastStepRatio * fine.timeStep() || !areAlike(fine, coarse) ||
        difference <= std::max(1.0, leastShare * fine.height) + unseen) {
        return;
    }
    const auto text = [&step, fine, coarse] {
        return fmt::format("{} jumps {} px high at {} frames a second, but {} px at {}; step the physics at a fixed "
                           "rate, or move by the mean of the velocities before and after gravity.",
                           step.object().id, roundedText(fine.height), std::lround(1 / fine.timeStep()),
                           roundedText(coarse.height), std::lround(1 / coarse.timeStep()));
    };
    violations.emplace_back(step.violation(FindingKind::FrameRate, std::nullopt, text, difference)).ticksAgo =
        jump.ticks;
}

void finish(const BodyStep& step, const Jump& jump, std::vector<Violation>& violations) {
    BodyTraits& traits = step.history.traits;
    for (const std::optional<Jump>* other : {&traits.finestJump, &traits.coarsestJump}) {
        if (*other) {
            compare(step, jump, **other, violations);
        }
    }
    if (!traits.finestJump || jump.timeStep() <= 1.1 * traits.finestJump->timeStep()) {
        traits.finestJump = jump;
    }
    if (!traits.coarsestJump || 1.1 * jump.timeStep() >= traits.coarsestJump->timeStep()) {
        traits.coarsestJump = jump;
    }
}

} // namespace

void checkFrameRate(const BodyStep& step, std::vector<Violation>& violations) {
    std::optional<Jump>& jump = step.history.jump;
    if (step.seconds <= 0 || !step.isLeftAlone() || step.around.ceiling || step.around.floor) {
        jump.reset();
        return;
    }
    const double rise = -step.move.y;
    const std::optional<Vec2> last = step.moveBefore();
    const bool isReleased = step.before->frame.input.holds(Key::Jump) && !step.now.frame.input.holds(Key::Jump);
    const bool isBlocked = step.hasBlock([](const Contact& own) { return own.normal.y > 0; });
    if (!jump) {
        // A bounce begins within a tick, so its first tells nothing of its speed.
        const std::optional<Abutment>& floor = step.history.around.floor;
        if (floor && !floor->isSlope() && rise > 0 && (step.state().grounded.has_value() || !last || last->y == 0)) {
            jump = Jump{rise / step.seconds, rise, step.seconds, 1};
        }
    } else if (isBlocked || (isReleased && jump->ticks > 1) || (last && rise > -last->y + 1)) {
        jump.reset();
    } else if (rise > 0) {
        *jump = {jump->speed, jump->height + rise, jump->seconds + step.seconds, jump->ticks + 1};
    } else if (const Jump whole = *std::exchange(jump, std::nullopt); isWhole(whole)) {
        finish(step, whole, violations);
    }
}

} // namespace graze::core
