#include "analysis/audit/inquiry.h"

#include <fmt/format.h>

#include <utility>

// A body that trembles against a solid: `jitter`.

namespace graze::core {
namespace {

constexpr int leastTurns = 8;
constexpr double largestTurn = 2;     // px
constexpr double smallestTurn = 0.01; // px; below it lies the noise of engines that count in single precision.

/// The still solid that the body is against at either end of the tick. Nothing if a moving one is as near.
std::optional<Obstacle> stillSolidAt(const Inquiry& inquiry) {
    const Placed start = inquiry.start->shape;
    const Placed end = inquiry.end();
    std::optional<std::pair<double, Obstacle>> nearest;
    bool shoved = false;
    const Box region = start.bounds().joined(end.bounds()).grown(inquiry.tolerance);
    inquiry.now.forNear(inquiry.body, region, [&](const Obstacle& other, Meeting meeting) {
        if (meeting == Meeting::Touch) {
            return;
        }
        const Obstacle was = inquiry.before->find(other.thing).value_or(other);
        const double distance = std::min(apartOf(start, was.shape, inquiry.tolerance).distance,
                                         apartOf(end, other.shape, inquiry.tolerance).distance);
        if (distance > inquiry.tolerance) {
            return;
        }
        if (!inquiry.stoodStill(other)) {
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

void checkJitter(const Inquiry& inquiry, BodyHistory& history, std::vector<Sighting>& seen) {
    if (!inquiry.start || kindOf(inquiry.object().motion) == MotionKind::Bounce) {
        history.move = {};
        history.turns = {};
        return;
    }
    const Frame& before = inquiry.before->frame;
    const Frame& now = inquiry.now.frame;
    // A turning body's own place is a corner, which moves while its middle rests.
    const Vec2 move = inquiry.state().angle == before.bodies[inquiry.start->body].angle
                          ? inquiry.state().at - inquiry.start->shape.at
                          : inquiry.traveller().move;
    const Vec2 last = std::exchange(history.move, move);
    const std::array turned{move.x * last.x < 0 && isSmall(move.x), move.y * last.y < 0 && isSmall(move.y)};
    const bool counts =
        (turned[0] || turned[1]) && before.input == now.input && before.otherButtons == now.otherButtons;
    const std::optional<Obstacle> solid = counts ? stillSolidAt(inquiry) : std::nullopt;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        history.turns[axis] = solid && turned[axis] ? std::min(history.turns[axis] + 1, leastTurns) : 0;
    }
    if (history.turns[0] < leastTurns && history.turns[1] < leastTurns) {
        return;
    }
    const bool sideways = history.turns[1] < leastTurns;
    Sighting sighting = inquiry.sighting(FindingKind::Jitter, *solid, inquiry.end().bounds().centre(), [=] {
        return fmt::format("{} trembles {} by {} px against {}; place it exactly on the surface, and clear its speed "
                           "into it.",
                           inquiry.object().id, sideways ? "from side to side" : "up and down",
                           roundedText(std::abs(sideways ? move.x : move.y)), inquiry.nameOf(solid->thing));
    });
    sighting.ticksAgo = leastTurns - 1;
    seen.push_back(std::move(sighting));
}

} // namespace graze::core
