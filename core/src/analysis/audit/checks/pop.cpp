#include "analysis/audit/body_step.h"

#include <fmt/format.h>

// A body that a solid throws much farther than it was moving: `pop`.

namespace graze::core {
namespace {

constexpr double leastNudge = 4; // px; games shift a body by so much on purpose, past a corner or up a step.

struct Throw {
    Abutment face;
    double distance = 0; ///< px out of it.
    double nudge = 0;    ///< px of those that need no speed.
    bool wasInside = false;
};

bool isExplained(double distance, double speed, double nudge) {
    return distance <= 1.5 * speed + nudge;
}

/// The px out of `face` that the body's size and its change, its setting `corner` and a slope that it came from account
/// for.
double nudgeOf(const BodyStep& step, const Abutment& face) {
    const Vec2 size = step.end().bounds().size();
    const std::optional<Gait> gait = gaitOf(step.object().motion);
    const std::optional<Abutment>& floor = step.history.around.floor;
    const double climb = floor && face.normal.y < 0 ? std::abs(step.move.x * floor->normal.x / floor->normal.y) : 0;
    const double growth = std::abs(dot(size - step.start->shape.bounds().size(), face.normal));
    return growth + std::max({leastNudge, std::min(size.x, size.y) / 6, gait ? gait->corner : 0}) + climb +
           step.tolerance;
}

std::optional<Throw> throwFrom(const BodyStep& step, const Abutment& face, bool isReported) {
    Throw found{face, dot(step.move, face.normal), nudgeOf(step, face)};
    const Vec2 along = withoutPart(step.move, face.normal);
    const Vec2 size = step.end().bounds().size();
    if (isExplained(found.distance, step.speedAlong(face.normal), found.nudge) || !step.stoodStill(face.solid) ||
        !isExplained(length(along), step.speedAlong({}), std::max(size.x, size.y))) {
        return std::nullopt;
    }
    // Without the throw, it would have been in a solid or have gone past one.
    const Placed& start = step.start->shape;
    const Placed unthrown{step.end().hull, step.end().at - face.normal * found.distance};
    bool isPushedOut = false;
    step.now.forNear(step.body, unthrown.bounds(), [&](const Obstacle& other, Meeting meeting) {
        isPushedOut = isPushedOut || ((meeting == Meeting::Block || other.thing == face.solid.thing) &&
                                      apartOf(unthrown, other.shape, 0).overlaps());
    });
    found.wasInside = apartOf(start, face.solid.shape, 0).distance < -step.tolerance;
    isPushedOut = isPushedOut || (found.wasInside && isReported);
    // A game that resolves a tick late only gives back what the body went in.
    const bool givesBack = (found.wasInside || face.solid.surface->oneWay) &&
                           found.distance <= step.speedAlong(-face.normal) + found.nudge;
    return isPushedOut && !givesBack ? std::optional(found) : std::nullopt;
}

/// By a face that it ends against, or else by one that the game names: a second push can take it off that.
std::optional<Throw> findThrow(const BodyStep& step) {
    const Surroundings& around = step.around;
    for (const std::optional<Abutment>* face : {&around.floor, &around.ceiling, &around.leftWall, &around.rightWall}) {
        if (const std::optional<Throw> thrown = *face ? throwFrom(step, **face, false) : std::nullopt) {
            return thrown;
        }
    }
    for (const Contact& own : step.now.frame.contactsOf(step.state().object)) {
        const bool isBlock = own.kind == ContactKind::Block && !own.derived && own.hasNormal() && step.state().recorded;
        const std::optional<Obstacle> solid = isBlock ? step.now.find(own.b) : std::nullopt;
        if (const std::optional<Throw> thrown = solid ? throwFrom(step, {*solid, own.normal}, true) : std::nullopt) {
            return thrown;
        }
    }
    return std::nullopt;
}

bool wasTurnedByASlope(const BodyStep& step) {
    return step.hasBlock([](const Contact& own) { return !own.derived && Abutment{{}, own.normal}.isSlope(); });
}

std::string popText(const BodyStep& step, const Throw& thrown) {
    const Vec2 normal = thrown.face.normal;
    const bool upright = std::abs(normal.y) >= std::abs(normal.x);
    std::string_view cause = upright ? "it came in from the side, and was resolved as if from above or below; move and "
                                       "resolve one axis at a time"
                                     : "it came in from above or below, and was resolved as if from the side; move and "
                                       "resolve one axis at a time";
    if (thrown.face.solid.surface->oneWay) {
        cause = "it was put on a one-way top that it had not reached; land only if its underside was above that before "
                "the move";
    } else if (includes(step.evidence, Evidence::Blocks) && step.now.frame.contactsOf(step.state().object).empty()) {
        cause = "the game reported no contact, so other code moved it, or changed its origin";
    } else if (thrown.wasInside) {
        cause =
            "it was already inside, and was put out by the side that its velocity named; push it out the shortest way";
    }
    return fmt::format("{} was thrown {} px {} by {}, with a speed that way of {} px a tick; {}.", step.object().id,
                       roundedText(thrown.distance), directionName(normal), step.nameOf(thrown.face.solid.thing),
                       roundedText(step.speedAlong(normal)), cause);
}

} // namespace

void checkPop(const BodyStep& step, std::vector<Violation>& violations) {
    const Surroundings& around = step.around;
    if (!step.start || length(step.move) <= leastNudge || wasTurnedByASlope(step) || !step.hasFreeMotion() ||
        !step.state().via.empty() || step.history.bornInsideFor > 0 || around.shoved || step.history.around.shoved ||
        around.inField || step.wasStoppedShort()) {
        return;
    }
    const std::optional<Throw> thrown = findThrow(step);
    // What was put inside something, as by a teleport, has to get out somehow.
    if (!thrown || ((!step.state().recorded || !step.history.move) && step.startsInside())) {
        return;
    }
    Violation& violation = violations.emplace_back(step.violation(
        FindingKind::Pop, thrown->face.solid, [&step, thrown] { return popText(step, *thrown); }, thrown->distance));
    violation.proviso =
        Proviso{[normal = thrown->face.normal, distance = thrown->distance, nudge = thrown->nudge](Vec2 next) {
            return !isExplained(distance, std::max(0.0, dot(next, normal)), nudge);
        }};
}

} // namespace graze::core
