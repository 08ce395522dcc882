#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A body that trembles against a solid: `jitter`.

namespace graze::core {
namespace {

constexpr int leastTurns = 8;
constexpr int longestSwing = 6;        // ticks
constexpr double slightTurn = 1.0 / 3; // px
constexpr double largestTurn = 2;      // px
constexpr double smallestTurn = 0.01;  // px; below it lies the noise of engines that count in single precision.

/// The still solid that the body is against at either end of the tick. Nothing if a moving one is as near.
std::optional<Thing> stillSolidAt(const BodyStep& step) {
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
    return nearest && !shoved ? std::optional(nearest->second.thing) : std::nullopt;
}

/// Follows one axis. If one of many swings ended in this tick, it returns their mean size in px.
std::optional<double> swingOf(const BodyStep& step, BodyHistory::Tremble& tremble, double move) {
    ++tremble.ticks;
    const bool turned = std::abs(move) >= smallestTurn && move * tremble.swing < 0;
    const double swing = std::abs(tremble.swing);
    tremble.swing = turned ? move : tremble.swing + (std::abs(move) >= smallestTurn ? move : 0);
    tremble.sinceTurn = turned ? 0 : tremble.sinceTurn + 1;
    if (tremble.sinceTurn >= longestSwing || std::abs(tremble.swing) >= largestTurn) {
        tremble.turns = 0;
        return std::nullopt;
    }
    if (!turned) {
        return std::nullopt;
    }
    // A swing that is the first, or dies away as a ball's bounces do, begins the count anew.
    const double size = swing < largestTurn ? swing : std::abs(move);
    if (tremble.turns == 0 || size < tremble.first / 2) {
        tremble = {.swing = move, .first = size, .sinceSolid = 0, .solid = {}};
    }
    const std::optional<Thing> solid = stillSolidAt(step);
    tremble.sinceSolid = solid ? 0 : tremble.sinceSolid + 1;
    tremble.solid = solid ? solid : tremble.solid;
    tremble.turns = tremble.sinceSolid > 1 || step.around.shoved ? 0 : tremble.turns + 1;
    tremble.sum += size;
    return tremble.turns >= leastTurns ? std::optional(tremble.sum / tremble.turns) : std::nullopt;
}

std::string jitterText(const BodyStep& step, const Thing& solid, bool sideways, double size) {
    const double speed = std::abs(dot(step.velocityAfter().value_or(Vec2{}), sideways ? rightward : downward));
    const bool snaps = size == std::round(size);
    return fmt::format("{} trembles {} by {} px against {}; {}.", step.object().id,
                       sideways ? "from side to side" : "up and down", roundedText(size), step.nameOf(solid),
                       snaps && speed != std::round(speed)
                           ? "its place is rounded to whole px, so keep the fraction and round only to draw"
                           : "place it exactly on the surface, and clear its speed into it, or let a slow bounce rest");
}

} // namespace

void checkJitter(const BodyStep& step, std::vector<Violation>& violations) {
    std::array<BodyHistory::Tremble, 2>& trembles = step.history.trembles;
    if (!step.start || isBouncer(kindOf(step.object().motion))) {
        trembles = {};
        return;
    }
    const Frame& before = step.before->frame;
    const bool isSteady = before.input == step.now.frame.input && before.otherButtons == step.now.frame.otherButtons;
    for (const bool sideways : {false, true}) {
        BodyHistory::Tremble& tremble = trembles[sideways ? 0 : 1];
        const std::optional<double> size = swingOf(step, tremble, sideways ? step.move.x : step.move.y);
        tremble.turns = isSteady ? tremble.turns : 0;
        const std::optional<Obstacle> solid =
            size && isSteady && tremble.solid ? step.now.find(*tremble.solid) : std::nullopt;
        if (solid) {
            Violation& violation = violations.emplace_back(step.violation(
                FindingKind::Jitter, solid, [=, &step] { return jitterText(step, solid->thing, sideways, *size); },
                *size));
            violation.ticksAgo = tremble.ticks;
            violation.lingers = longestSwing;
            violation.isSlight = *size < slightTurn;
        }
    }
}

} // namespace graze::core
