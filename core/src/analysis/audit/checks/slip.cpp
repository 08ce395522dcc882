#include "analysis/audit/body_step.h"
#include "model/motion_type.h"

#include <fmt/format.h>

// A body at rest on a moving solid that does not keep its place there: `slip`.

namespace graze::core {
namespace {

constexpr int stretch = 8;    // ticks over which a slide is measured
constexpr int leastHangs = 6; // ticks

/// Whether it may be going somewhere on the lift by itself.
bool walks(const BodyStep& step, const Abutment& lift) {
    const std::optional<Vec2> velocity = step.velocityAfter();
    const double slid = step.move.x - lift.move.x;
    const auto explains = [&](const std::optional<Vec2>& own) {
        return own && own->x * slid > 0 && std::abs(own->x) >= std::abs(slid) / 2;
    };
    const bool isSteered = step.isSteered || step.history.traits.againstKeys == 0 || !velocity;
    return (isSteered && directionOfKeys(step.now.frame.input).x != 0) || explains(velocity) ||
           explains(step.velocityBefore());
}

void checkSlide(const BodyStep& step, const Abutment& lift, std::vector<Violation>& violations) {
    BodyHistory::Ride& ride = step.history.ride;
    if (walks(step, lift) || lift.turns || lift.isSlope() || step.around.leftWall || step.around.rightWall ||
        step.around.atSlope || step.around.ceiling || lift.move.x * ride.carried < 0) {
        ride = {.lift = ride.lift, .hangs = ride.hangs};
        return;
    }
    ride.carried += lift.move.x;
    ride.slid += step.move.x - lift.move.x;
    if (++ride.ticks < stretch) {
        return;
    }
    // A slide that dies away is the end of a run, and one that is faster than the lift is the body's own.
    const double share =
        std::abs(ride.slid) >= 1 && std::abs(ride.slid) <= 1.05 * std::abs(ride.carried) ? ride.slid / ride.carried : 0;
    if (std::abs(share) >= 0.1 && share * ride.lastShare > 0 && std::abs(share) >= 0.7 * std::abs(ride.lastShare)) {
        const auto text = [&step, lift, ride, share] {
            return fmt::format("{} went {} px while {} under it went {}; {}.", step.object().id,
                               roundedText(std::abs(ride.carried + ride.slid)), step.nameOf(lift.solid.thing),
                               roundedText(std::abs(ride.carried)),
                               share > 0       ? "the move of the solid is added to it twice"
                               : share < -0.95 ? "nothing carries it, so add the solid's move to its own"
                                               : "add the solid's whole move to its own, unrounded, in the same tick");
        };
        Violation& violation =
            violations.emplace_back(step.violation(FindingKind::Slip, lift.solid, text, std::abs(ride.slid)));
        violation.ticksAgo = 2 * stretch - 1;
        violation.lingers = stretch;
    }
    ride = {.lift = ride.lift, .lastShare = share, .hangs = ride.hangs};
}

/// Whether it was on its lift, and no wall or slope has scraped it off. A body of the scene has a contact with what it
/// is on.
bool hasLeftByItself(const BodyStep& step) {
    const auto isAtWall = [](const Surroundings& own) { return own.leftWall || own.rightWall || own.atSlope; };
    const std::span<const Contact> contacts = step.before->frame.contactsOf(step.state().object);
    return step.state().recorded || (std::ranges::count(contacts, step.history.ride.lift, &Contact::b) > 0 &&
                                     !isAtWall(step.around) && !isAtWall(step.history.around));
}

/// For a body that has left its lift. Returns whether it is still on the way down after it.
bool checkHanging(const BodyStep& step, std::vector<Violation>& violations) {
    BodyHistory::Ride& ride = step.history.ride;
    const std::optional<Obstacle> lift = step.now.find(*ride.lift);
    const std::optional<Obstacle> was = step.before->find(*ride.lift);
    if (!lift || !was || lift->body < 0 || lift->shape.at.y <= was->shape.at.y || step.move.y < 0 ||
        (ride.hangs == 0 && !hasLeftByItself(step)) || step.history.around.ceiling || step.around.atSlope ||
        step.around.supported || step.around.inField) {
        return false;
    }
    const Separation apart = apartOf(step.end(), lift->shape, infinity);
    // What it stood on may be a crate that now falls, and without gravity it has no cause to follow.
    const bool isLift =
        !step.now.isRunning(lift->body) ||
        (was->body >= 0 && step.before->frame.bodies[was->body].velocity == step.now.frame.bodies[lift->body].velocity);
    const bool hasGravity = step.move.y > 0 || step.history.traits.falls || step.state().grounded.has_value();
    if (apart.normal.y > -0.99 || apart.distance <= 0 || !isLift) {
        return false;
    }
    if (++ride.hangs >= leastHangs && hasGravity) {
        const auto text = [&step, lift, apart, speed = lift->shape.at.y - was->shape.at.y] {
            return fmt::format("{} hangs {} px above {}, which goes down at {} px a tick; move a rider with its lift, "
                               "after the lift has moved, instead of letting it fall.",
                               step.object().id, roundedText(apart.distance), step.nameOf(lift->thing),
                               roundedText(speed));
        };
        Violation& violation = violations.emplace_back(step.violation(FindingKind::Slip, lift, text, apart.distance));
        violation.ticksAgo = ride.hangs - 1;
        violation.lingers = stretch;
    }
    return true;
}

} // namespace

void checkSlip(const BodyStep& step, std::vector<Violation>& violations) {
    BodyHistory::Ride& ride = step.history.ride;
    const std::optional<Abutment>& floor = step.around.floor;
    const bool floats = !step.state().recorded && !gaitOf(step.object().motion); // No lift carries such a one.
    if (!step.hasFreeMotion() || floats || step.around.inField || step.history.thrownFor > 0) {
        ride = {};
        return;
    }
    if (floor && floor->solid.thing.isObject() && step.state().grounded != false) { // It may be about to move.
        if (ride.lift != floor->solid.thing) {
            ride = {.lift = floor->solid.thing};
        } else if (step.start) {
            ride.hangs = floor->move.y > 0 ? ride.hangs : 0;
            checkSlide(step, *floor, violations);
        }
    } else if (ride.lift && !(floor && floor->solid.thing == ride.lift) &&
               !(step.start && checkHanging(step, violations))) {
        ride = {};
    }
}

} // namespace graze::core
