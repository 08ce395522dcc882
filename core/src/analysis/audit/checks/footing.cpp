#include "analysis/audit/body_step.h"
#include "sim/cast.h"

#include <fmt/format.h>

// A `grounded` that disagrees with the shapes: `footing`.

namespace graze::core {
namespace {

constexpr int longestLag = 6; // ticks for which `grounded` may be wrong; it covers the usual coyote time.
constexpr int leastLosses = 2;
constexpr int longestCalm = 30;    // ticks
constexpr double stillness = 0.05; // px a tick

/// Whether it lay on a level floor through the tick, and nothing was about to lift it.
bool rests(const BodyStep& step) {
    const std::optional<Abutment>& floor = step.around.floor;
    // A body of the scene that something moving is at does leave its floor, by less than the tolerance.
    const bool isJostled = !step.state().recorded && step.around.shoved;
    if (!step.start || !floor || !step.history.around.floor || step.hasEvent(EventType::Jump) ||
        step.around.mayHaveHurt() || step.around.inField || step.around.inside || step.history.thrownFor > 0 ||
        isJostled) {
        return false;
    }
    const auto rises = [&](const std::optional<Vec2>& velocity) {
        return velocity && dot(*velocity - floor->move, floor->normal) > stillness && velocity->y < -stillness;
    };
    const bool holds = !step.around.atSlope || length(step.move) < stillness; // On too steep a slope, it slides.
    return holds && !rises(step.velocityBefore()) && !rises(step.velocityAfter()) &&
           !(step.around.ceiling && step.now.frame.input.holds(Key::Jump));
}

/// A box on a slope's very tip lies level, by the shapes alone.
bool isBlockedBySlope(const BodyStep& step) {
    return step.hasBlock([](const Contact& own) { return looksUp(own.normal) && !isAxisAligned(own.normal); });
}

/// The px to the nearest thing that it could stand or climb on; infinite past `reach`.
double distanceToFooting(const BodyStep& step, double reach) {
    double least = infinity;
    step.now.forNear(step.body, step.end().bounds().grown(reach), [&](const Obstacle& other, Meeting meeting) {
        if (meeting != Meeting::Touch || other.surface->climbable || other.body >= 0) {
            const Separation apart = apartOf(step.end(), other.shape, reach);
            const bool mayBeUnder = apart.normal.y < 0 || apart.overlaps() || !other.shape.hull->isConvex();
            least = mayBeUnder ? std::min(least, apart.distance) : least;
        }
    });
    return least;
}

void checkInAir(const BodyStep& step, std::vector<Violation>& violations) {
    const double far = std::max(4.0, step.end().bounds().size().y / 4) + step.tolerance; // px
    int& farFor = step.history.footing.farFor;
    // One that holds still at a wall is climbing over its ledge, or clings.
    const bool holdsOn = step.move == Vec2{} && (step.around.leftWall || step.around.rightWall);
    const bool isFar = *step.state().grounded && !holdsOn && !step.around.supported && step.start &&
                       !step.around.shoved && includes(step.evidence, Evidence::Solids) &&
                       distanceToFooting(step, far) > far;
    farFor = isFar ? farFor + 1 : 0;
    if (farFor > longestLag) {
        const auto text = [&step, far, farFor] {
            return fmt::format(
                "{} has been grounded for {} ticks with no floor within {} px; {}.", step.object().id, farFor,
                roundedText(std::floor(far)),
                step.move.y != 0
                    ? "clear the flag at the start of each tick, and set it only on a landing"
                    : "it is not falling either, so the flag is never cleared, or its floor was not recorded");
        };
        violations.emplace_back(step.violation(FindingKind::Footing, std::nullopt, text, farFor)).ticksAgo = farFor - 1;
    }
}

std::string onFloorText(const BodyStep& step) {
    const BodyHistory::Footing& footing = step.history.footing;
    const std::string floor = step.nameOf(step.around.floor->solid.thing);
    if (footing.losses < leastLosses) {
        return fmt::format("{} has rested on {} for {} ticks and is not grounded; the flag is set only by a move into "
                           "the floor, or its probe misses the floor here.",
                           step.object().id, floor, footing.falseFor);
    }
    return fmt::format(
        "{} rests on {}, but was not grounded in {} of {} ticks; in those, its fall is too short to reach "
        "into the floor, so probe a px below it instead.",
        step.object().id, floor, footing.lost, footing.ticks);
}

/// A tick without the ground has no contact, so the line that matters is that of a tick with one.
void noteLanding(const BodyStep& step, BodyHistory::Footing& footing) {
    for (const Contact& contact : step.now.frame.contactsOf(step.state().object)) {
        if (contact.where >= 0 && contact.kind == ContactKind::Block && contact.normal.y < 0) {
            footing.landing = step.now.frame.sourceLine(contact.where);
        }
    }
}

} // namespace

void checkFooting(const BodyStep& step, std::vector<Violation>& violations) {
    if (!step.state().grounded || !step.hasFreeMotion()) {
        return;
    }
    checkInAir(step, violations);
    BodyHistory::Footing& footing = step.history.footing;
    const bool grounded = *step.state().grounded;
    const bool isCalm = footing.ticks > longestCalm * (footing.lost + 1);
    if (!rests(step) || isCalm || (grounded && footing.ticks == 0)) {
        footing = {.farFor = footing.farFor};
        return;
    }
    // A landing that is noticed late is no loss.
    const bool wasGrounded = step.before->frame.bodies[step.start->body].grounded == true;
    const bool isLanding = footing.ticks == 0 && !wasGrounded;
    footing.losses += (grounded && footing.falseFor > 0 ? 1 : 0) - (isLanding ? 1 : 0);
    ++footing.ticks;
    noteLanding(step, footing);
    footing.lost += grounded ? 0 : 1;
    footing.falseFor = grounded ? 0 : footing.falseFor + 1;
    // Games differ in how steep a floor may be, so on a slope only a flicker counts.
    const bool staysFalse = footing.falseFor > longestLag && !step.around.atSlope && !isBlockedBySlope(step) &&
                            step.around.floor->normal == upward &&
                            std::abs(step.move.y - step.around.floor->move.y) < stillness;
    if (staysFalse || (!grounded && footing.losses >= leastLosses)) {
        Violation& violation = violations.emplace_back(step.violation(
            FindingKind::Footing, step.around.floor->solid, [&step] { return onFloorText(step); }, footing.lost));
        violation.ticksAgo = footing.ticks - 1;
        violation.lingers = longestCalm;
        violation.where = footing.landing;
    }
}

} // namespace graze::core
