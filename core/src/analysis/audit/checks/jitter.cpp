#include "analysis/audit/body_step.h"

#include <fmt/format.h>

#include <utility>

// A body that trembles against a solid: `jitter`.

namespace graze::core {
namespace {

constexpr int leastTurns = 8;
constexpr double largestTurn = 2;     // px
constexpr double smallestTurn = 0.01; // px; below it lies the noise of engines that count in single precision.

/// The still solid that the body is against at either end of the tick. Nothing if a moving one is as near.
std::optional<Obstacle> stillSolidAt(const BodyStep& step) {
    const Placed start = step.start->shape;
    const Placed end = step.end();
    std::optional<std::pair<double, Obstacle>> nearest;
    bool shoved = false;
    const Box region = start.bounds().joined(end.bounds()).grown(step.tolerance);
    step.now.forNear(step.body, region, [&](const Obstacle& other, Meeting meeting) {
        if (meeting == Meeting::Touch) {
            return;
        }
        const Obstacle was = step.before->find(other.thing).value_or(other);
        const double distance = std::min(apartOf(start, was.shape, step.tolerance).distance,
                                         apartOf(end, other.shape, step.tolerance).distance);
        if (distance > step.tolerance) {
            return;
        }
        if (!step.stoodStill(other)) {
            shoved = true;
        } else if ((meeting == Meeting::Block || distance > -largestTurn) &&
                   (!nearest || std::tie(distance, other.thing) < std::tie(nearest->first, nearest->second.thing))) {
            nearest = {distance, other};
        }
    });
    return nearest && !shoved ? std::optional(nearest->second) : std::nullopt;
}

bool isSmall(double move) {
    return std::abs(move) >= smallestTurn && std::abs(move) < largestTurn;
}

} // namespace

void checkJitter(const BodyStep& step, std::vector<Violation>& violations) {
    BodyHistory& history = step.history;
    if (!step.start || isBouncer(kindOf(step.object().motion))) {
        history.move = {};
        history.turns = {};
        return;
    }
    const Frame& before = step.before->frame;
    const Frame& now = step.now.frame;
    // `at` is a corner, which moves as a body spins on the spot, so a turning body's centre is followed.
    const Vec2 move = step.state().angle == before.bodies[step.start->body].angle
                          ? step.state().at - step.start->shape.at
                          : step.sweptShape().move;
    const Vec2 last = std::exchange(history.move, move);
    const std::array turned{move.x * last.x < 0 && isSmall(move.x), move.y * last.y < 0 && isSmall(move.y)};
    const bool counts =
        (turned[0] || turned[1]) && before.input == now.input && before.otherButtons == now.otherButtons;
    const std::optional<Obstacle> solid = counts ? stillSolidAt(step) : std::nullopt;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        history.turns[axis] = solid && turned[axis] ? std::min(history.turns[axis] + 1, leastTurns) : 0;
    }
    if (history.turns[0] < leastTurns && history.turns[1] < leastTurns) {
        return;
    }
    const bool sideways = history.turns[1] < leastTurns;
    Violation violation = step.violation(FindingKind::Jitter, *solid, step.end().bounds().centre(), [=] {
        return fmt::format("{} trembles {} by {} px against {}; place it exactly on the surface, and clear its speed "
                           "into it.",
                           step.object().id, sideways ? "from side to side" : "up and down",
                           roundedText(std::abs(sideways ? move.x : move.y)), step.nameOf(solid->thing));
    });
    violation.ticksAgo = leastTurns - 1;
    violations.push_back(std::move(violation));
}

} // namespace graze::core
