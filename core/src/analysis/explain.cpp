#include "analysis/explain.h"

#include "model/method_override.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace graze::core {
namespace {

using Kind = SolverStep::Kind;

std::string px(double length) {
    return roundedText(std::abs(length) <= touchTolerance ? 0 : length) + " px";
}

std::string ticksText(double count) {
    return fmt::format("{} tick{}", roundedText(count), count == 1 ? "" : "s");
}

std::string wayOf(Vec2 move) {
    if (!isAxisAligned(move) || move == Vec2{}) {
        return "by " + roundedText(move);
    }
    const std::string_view way = move.x != 0 ? (move.x > 0 ? "right" : "left") : (move.y > 0 ? "down" : "up");
    return fmt::format("{} {}", px(length(move)), way);
}

std::string_view axisOf(Vec2 move) {
    return move.x != 0 ? "x" : "y";
}

bool isRound(const Measure& measure) {
    return measure.ownRadius > 0 || measure.otherRadius > 0;
}

/// The closest-point test, or for two round shapes that of their centres.
std::string roundTest(const Measure& measure) {
    const double radii = measure.ownRadius + measure.otherRadius;
    const double distance = measure.distance + radii;
    const bool flush = std::abs(measure.distance) <= touchTolerance;
    const std::string_view compared = flush ? "exactly" : (measure.distance < 0 ? "less than" : "more than");
    if (measure.ownRadius > 0 && measure.otherRadius > 0) {
        return fmt::format("the centres are {} apart, {} the radii together, {}", px(distance), compared, px(radii));
    }
    if (distance <= touchTolerance) {
        return "the circle's centre is inside the other shape";
    }
    const bool own = measure.ownRadius > 0;
    const std::string where = measure.segment
                                  ? fmt::format("the segment from {} to {}", roundedText((*measure.segment)[0]),
                                                roundedText((*measure.segment)[1]))
                                  : (own ? "the obstacle" : "the body");
    return fmt::format("the point of {} closest to the circle's centre is {}. That is {} away, {} the radius, {}",
                       where, roundedText(own ? measure.point : measure.point + measure.normal * measure.distance),
                       px(distance), compared, px(radii));
}

std::string offsetsOf(const Measure& measure) {
    return fmt::format("x {} and y {}", roundedText(measure.offsets().x), roundedText(measure.offsets().y));
}

std::string placeTest(const Measure& measure, bool overlaps) {
    const std::string_view verdict = overlaps ? "they overlap" : "they do not overlap";
    if (isRound(measure)) {
        return fmt::format("{}, so {}", roundTest(measure), verdict);
    }
    if (measure.areBoxes) {
        return fmt::format("the offsets are {}. {}, so {}", offsetsOf(measure),
                           overlaps ? "Both are above 0" : "One is 0", verdict);
    }
    return overlaps ? fmt::format("it is {} deep in it", px(-measure.distance))
                    : fmt::format("it is {} from it, so {}", px(measure.distance), verdict);
}

/// A test is of one move, and says nothing of the tick's others.
std::string missTest(const Measure& measure, bool wasMet) {
    if (measure.distance < -touchTolerance) {
        return "this move leads no deeper into it";
    }
    const bool isFlush = measure.distance <= touchTolerance;
    if (wasMet && isFlush) {
        return "it has met that already, and now only moves along it";
    }
    const std::string_view start = wasMet ? "it has met that already, and this move" : "this move";
    if (isRound(measure)) {
        return fmt::format("{} does not enter it. At its end {}", start, roundTest(measure));
    }
    return isFlush ? "this move leaves it only flush, and touching is not overlapping"
                   : fmt::format("{} ends {} from it", start, px(measure.distance));
}

std::string outcomeOf(const SolverStep& test, bool wasMet) {
    const Measure& measure = test.measure;
    switch (test.kind) {
    case Kind::Reaches:
        return isRound(measure) ? fmt::format("a hit at t = {}, when {}", roundedText(test.time), roundTest(measure))
                                : fmt::format("the move reaches it at t = {}", roundedText(test.time));
    case Kind::Misses: return missTest(measure, wasMet);
    case Kind::OneWay: return "it is one-way, and blocks only what comes onto its top from outside";
    default: return placeTest(measure, test.kind == Kind::Overlaps);
    }
}

std::string describeSearch(const SolverStep& step, const Motion& motion, bool followsAHit) {
    const std::string where = step.vector == Vec2{} ? "there"
                              : followsAHit && step.kind == Kind::Solids
                                  ? fmt::format("along what is left of the move, {}", roundedText(step.vector))
                                  : "along the way";
    if (step.amount == 0) {
        // Bouncers in flight are tested against each other apart from this.
        return fmt::format("Finds no {} {}.", isBouncer(kindOf(motion)) ? "still solid" : "solid", where);
    }
    const bool one = step.amount == 1;
    return step.kind == Kind::Solids
               ? fmt::format("Finds {} {} to test {}.", step.amount, one ? "solid" : "solids", where)
               : fmt::format("Finds {} {} that it could touch {}.", step.amount, one ? "thing" : "things", where);
}

/// Those of the same body.
std::span<const SolverStep> stepsBefore(std::span<const SolverStep> steps, std::size_t index) {
    std::size_t first = index;
    while (first > 0 && steps[first - 1].body == steps[index].body) {
        --first;
    }
    return steps.subspan(first, index - first);
}

bool isSameHit(const SolverStep& a, const SolverStep& b) {
    return a.kind == Kind::Hit && b.kind == Kind::Hit && a.time == b.time && a.vector == b.vector;
}

/// Only the `overlap` method chooses by the offsets.
std::string describePush(const SolverStep& step, const std::string& thing) {
    const Measure& measure = step.measure;
    if (isRound(measure) && measure.distance + measure.ownRadius + measure.otherRadius > touchTolerance) {
        return fmt::format("Is pushed out of {} along the line through the closest point and the centre, {}.", thing,
                           wayOf(step.vector));
    }
    if (!measure.areBoxes || step.thing.isEdge()) {
        return fmt::format("Is pushed out of {} the shortest way, {}.", thing, wayOf(step.vector));
    }
    const Vec2 offsets = measure.offsets();
    const std::string choice = std::abs(offsets.x - offsets.y) <= tieTolerance
                                   ? "They are equal, and then y wins"
                                   : fmt::format("The smaller is {}", axisOf(step.vector));
    return fmt::format("Overlaps {} by {}. {}, so it is pushed {}.", thing, offsetsOf(measure), choice,
                       wayOf(step.vector));
}

std::string describeFall(const SolverStep& step, bool isPlayer) {
    const std::string_view keeps = step.vector.y < 0 ? "It keeps" : "The limit of its fall keeps";
    return fmt::format("{} {}. {} vy {}.", isPlayer ? "The keys make vx" : "It walks at vx", roundedText(step.vector.x),
                       step.amount > 0 ? fmt::format("Gravity adds {}, which makes", roundedText(step.amount))
                                       : std::string(keeps),
                       roundedText(step.vector.y));
}

std::string describeTry(const SolverStep& step, const Motion& motion) {
    const Method* method = chosenMethod(motion);
    if (method != nullptr && *method == Method::Pixel) {
        return fmt::format("Tries the next pixel, {}.", wayOf(step.vector));
    }
    const std::string_view turn = step.vector.x != 0 ? "First x alone" : "Then y alone";
    return fmt::format("{}: tries {}, and tests only where that ends.", method != nullptr ? turn : "One step",
                       wayOf(step.vector));
}

std::string describeAbility(const SolverStep& step, const std::string& thing) {
    const std::string vector = roundedText(step.vector);
    const std::string more = ticksText(step.amount);
    switch (step.kind) {
    case Kind::Dash:
        return fmt::format("Dashes at {}, with no gravity and no steering, and has {} of that left.", vector, more);
    case Kind::EndDash: return fmt::format("Its dash is over, which cuts its velocity to {}.", vector);
    case Kind::Lock:
        return fmt::format("Keeps vx {} whatever is held, now and for {} more.", roundedText(step.vector.x), more);
    case Kind::Float:
        return step.amount > 0 ? "Jump is held near the top of its arc, which halves gravity."
                               : "Jump is still held, which keeps gravity off.";
    case Kind::WallSlide:
        return fmt::format("Presses against {}, which slows its fall to {} px a tick.", thing,
                           roundedText(step.amount));
    case Kind::WallJump: return fmt::format("Jumps off the wall {} at {}.", thing, vector);
    default: break;
    }
    return "Its front would leave the floor, so it turns round.";
}

std::string needsText(const Scene& scene, const Thing& thing) {
    std::vector<std::string> parts;
    for (const auto& [name, count] : scene.objects[thing.index].needs) {
        parts.push_back(fmt::format("{} × {}", count, name));
    }
    return fmt::format("{}", fmt::join(parts, " and "));
}

/// The steps that follow from its contacts.
std::string describeEffect(const Scene& scene, const SolverStep& step, const std::string& thing) {
    const std::string amount = roundedText(step.amount);
    switch (step.kind) {
    case Kind::Launch: return fmt::format("The spring {} makes its velocity {}.", thing, roundedText(step.vector));
    case Kind::Stomp:
        return fmt::format("Came down on {} from above, so that is gone, and it rises at {} px a tick.", thing, amount);
    case Kind::Take: return fmt::format("Picks up {}, which makes {} of its kind.", thing, amount);
    case Kind::Unlock: return fmt::format("Spends {} to open {}.", needsText(scene, step.thing), thing);
    case Kind::Lack: return fmt::format("Does not hold what {} needs: {}.", thing, needsText(scene, step.thing));
    case Kind::Mark: return fmt::format("Will respawn at {} from now on.", thing);
    case Kind::Enter: return fmt::format("Enters a portal, and will be at {} in the next tick.", thing);
    default: break;
    }
    return fmt::format("Loosens {}, which is gone in {}.", thing, ticksText(step.amount));
}

/// The steps before the move.
std::string describeSetOut(const SolverStep& step, const std::string& thing) {
    const std::string vector = roundedText(step.vector);
    const std::string amount = roundedText(step.amount);
    switch (step.kind) {
    case Kind::Respawn: return fmt::format("Goes back to its start, {}, and does nothing more in this tick.", vector);
    case Kind::Arrive:
        return fmt::format("{} {}, at {}, and does nothing more in this tick.",
                           step.amount > 0 ? "Comes out of the portal at" : "Respawns at its checkpoint", thing,
                           vector);
    case Kind::Path: return fmt::format("Follows its path by {}. Nothing blocks it.", vector);
    case Kind::Recycle: return fmt::format("The runner is well past it, so it moves to {}.", roundedText(step.at));
    case Kind::Watch:
        return step.amount > 0 ? "The runner has come near, so its two sides are active." : "Waits for the runner.";
    case Kind::Escape: return fmt::format("Begins inside {}, and leaves by {}.", thing, vector);
    case Kind::Stuck:
        return fmt::format(
            "Begins inside {}, and cannot get out: each straight way runs into another solid, or is over 256 px long.",
            thing);
    case Kind::Carry: return fmt::format("Stands on {}, which carries it by {}.", thing, vector);
    case Kind::Shove: return fmt::format("Is in the way of {}, which pushes it {}.", thing, wayOf(step.vector));
    case Kind::Steer: return fmt::format("The keys make its velocity {}.", vector);
    case Kind::Climb: return fmt::format("Holds a ladder, so the keys alone make its velocity {}.", vector);
    case Kind::Jump: return fmt::format("Jumps at {} px a tick.", amount);
    case Kind::CutJump: return fmt::format("Jump is let go, which slows its rise to {} px a tick.", amount);
    case Kind::Orbit:
        return fmt::format("Goes on to {}° round {}, {} above it.", roundedText(step.vector.x), thing,
                           px(step.vector.y));
    case Kind::Wait: return fmt::format("Waits: a held key repeats its step in {} ticks.", amount);
    case Kind::DropThrough: return fmt::format("Drops through {}.", thing);
    default: break;
    }
    return step.vector == Vec2{} ? "Wants to stay where it is." : fmt::format("Wants to move by {}.", vector);
}

std::string describeMove(const SolverStep& step, const std::string& thing) {
    const std::string vector = roundedText(step.vector);
    const std::string time = roundedText(step.time);
    switch (step.kind) {
    case Kind::Pixels:
        return fmt::format("{}: {} and the old remainder make {} whole px, to go one at a time, and {} remains.",
                           step.vector.x != 0 ? "First x" : "Then y", roundedText(step.vector.x + step.vector.y),
                           roundedText(step.amount), time);
    case Kind::Hit:
        return fmt::format("Its {} side meets {} at t = {}, and would have gone {} in.", keyword(sideOf(step.vector)),
                           thing, time, px(step.amount));
    case Kind::Slide: return fmt::format("Drops the part that points into the surface, and slides on by {}.", vector);
    case Kind::Stop: return "Nothing is left to slide.";
    case Kind::Reflect: return fmt::format("Bounces: its velocity becomes {}.", vector);
    case Kind::Free: return fmt::format("The place is free, so it moves {}.", wayOf(step.vector));
    case Kind::Drop:
        return fmt::format("The step {} would overlap {}, so all of it is dropped.", wayOf(step.vector), thing);
    case Kind::Snap:
        return fmt::format("Backs out of {} along {} until it is flush: {}.", thing, axisOf(step.vector),
                           wayOf(step.vector));
    case Kind::Push: return describePush(step, thing);
    case Kind::Lift: return fmt::format("Came down into the one-way {}, and is lifted {}.", thing, px(step.amount));
    case Kind::Walk: return fmt::format("Follows the floor {} by {}.", thing, vector);
    case Kind::Slip: return fmt::format("Clips a corner of {}, and is shifted past it by {}.", thing, vector);
    case Kind::Touch:
        return fmt::format("Touches {}, which does not block it, and ends {}.", thing,
                           step.amount > 0 ? px(step.amount) + " deep in it" : "clear of it again");
    default: break;
    }
    return fmt::format("Ends at {}.", vector);
}

} // namespace

std::string nameOf(const Scene& scene, const Thing& thing) {
    if (thing.isEdge()) {
        return fmt::format("the {} edge", keyword(static_cast<Side>(thing.index)));
    }
    const std::string_view id = idOf(scene, thing);
    return thing.isCell() && thing.glyph != emptyGlyph
               ? fmt::format("{}[{}, {}]", id, thing.cell.column, thing.cell.row)
               : std::string(id);
}

std::string describe(const Scene& scene, std::span<const SolverStep> steps, std::size_t index) {
    const SolverStep& step = steps[index];
    const std::span<const SolverStep> earlier = stepsBefore(steps, index);
    const std::string thing = step.hasThing() ? nameOf(scene, step.thing) : "";
    const Motion& motion = scene.objects[step.body].motion;
    if (step.kind == Kind::Solids || step.kind == Kind::Touchables) {
        return describeSearch(step, motion, std::ranges::count(earlier, Kind::Hit, &SolverStep::kind) > 0);
    }
    if (!earlier.empty() && isSameHit(earlier.back(), step)) {
        return fmt::format("In the same moment, that side meets {} too.", thing);
    }
    if (step.kind == Kind::Fall) {
        return describeFall(step, isPlayer(kindOf(motion)));
    }
    if (step.kind == Kind::Axis) {
        return describeTry(step, motion);
    }
    if (step.isTest()) {
        const bool wasMet = std::ranges::any_of(
            earlier, [&](const SolverStep& own) { return own.kind == Kind::Hit && own.thing == step.thing; });
        return fmt::format("Tests {}{}: {}.", thing, wasMet ? " again" : "", outcomeOf(step, wasMet));
    }
    if (step.kind >= Kind::Dash && step.kind <= Kind::Turn) {
        return describeAbility(step, thing);
    }
    if (step.kind >= Kind::Launch && step.kind <= Kind::Crumble) {
        return describeEffect(scene, step, thing);
    }
    return step.kind <= Kind::Want ? describeSetOut(step, thing) : describeMove(step, thing);
}

} // namespace graze::core
