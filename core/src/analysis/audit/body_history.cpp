#include "analysis/audit/body_step.h"
#include "motions/platformer/platformer.h"
#include "sim/cast.h"

namespace graze::core {
namespace {

/// Whether the straight way first meets its top, and not its side or a seam. A simulated body with no `via` went no
/// other.
bool meetsTopOf(const BodyStep& step, const Obstacle& platform) {
    const Convex shape = step.start->shape.hull->firstPiece().movedBy(step.start->shape.at);
    const std::optional<Hit> hit = firstOverlap(shape, step.end().at - step.start->shape.at, platform.shape);
    bool isInAnother = false;
    step.now.forNear(step.body, shape.bounds(), [&](const Obstacle& other, Meeting meeting) {
        isInAnother =
            isInAnother || ((meeting == Meeting::OneWay || other.surface->climbable) && overlaps(shape, other.shape));
    });
    return hit && looksUp(hit->normal) && (hit->feature != Feature::Curve || !isInAnother);
}

/// Whether it came from outside onto a flat slope that looks up, which a rising body can do too.
bool entersSlopeOf(const BodyStep& step, const Obstacle& platform) {
    const Convex shape = step.start->shape.hull->firstPiece().movedBy(step.start->shape.at);
    const std::optional<Hit> hit = overlaps(shape, platform.shape) || !step.state().via.empty()
                                       ? std::nullopt
                                       : firstOverlap(shape, step.end().at - step.start->shape.at, platform.shape);
    return hit && hit->feature == Feature::Face && looksUp(hit->normal) && !isAxisAligned(hit->normal);
}

void updateFloorHistory(const BodyStep& step) {
    BodyHistory& history = step.history;
    const Placed own = step.end();
    const std::optional<Obstacle>& start = step.start;
    const bool fell = start && own.at.y > start->shape.at.y;
    const auto cameFromAbove = [&](const Obstacle& platform) {
        if (!start) {
            return step.state().recorded;
        }
        const double rise = start->shape.at.y - own.at.y;
        const Vec2 normal = apartOf(own, platform.shape, step.tolerance).normal;
        if ((history.settled && (rise <= step.tolerance || dot(step.move, normal) <= 0)) ||
            (step.state().recorded && entersSlopeOf(step, platform))) {
            return true;
        }
        const Separation before =
            fell && step.state().via.empty() ? apartOf(start->shape, platform.shape, infinity) : Separation{};
        return looksUp(before.normal) && before.distance >= -step.tolerance &&
               (step.state().recorded || meetsTopOf(step, platform)) &&
               apartOf({own.hull, {own.at.x, start->shape.at.y}}, platform.shape, 0).distance >= -touchTolerance;
    };
    bool stands = false;
    bool settled = false;
    const Box near = own.bounds().grown(step.tolerance);
    step.now.forNear(step.body, near, [&](const Obstacle& other, Meeting meeting) {
        const Separation apart = meeting != Meeting::Touch ? apartOf(own, other.shape, step.tolerance) : Separation{};
        if (std::abs(apart.distance) <= step.tolerance && looksUp(apart.normal)) {
            const bool solid = meeting == Meeting::Block;
            stands = stands || solid || !apart.overlaps() || !fell;
            settled = settled || (apart.overlaps() && (solid || cameFromAbove(other)));
        }
    });
    history.settled = settled;
    history.dropping = step.now.frame.input.holds(Key::Down) || (history.dropping && !stands);
}

void updateTraits(const BodyStep& step) {
    constexpr int leastGains = 3;
    constexpr double noise = 0.01; // px
    BodyHistory& history = step.history;
    BodyTraits& traits = history.traits;
    traits.wasGrounded = traits.wasGrounded || step.state().grounded == true;
    const std::optional<Vec2> last = step.moveBefore();
    if (!step.start || !last || step.leaps()) {
        return;
    }
    traits.fastest = std::max(traits.fastest, length(step.move));
    const Vec2 gain = step.move - *last;
    const Vec2 keys = directionOfKeys(step.now.frame.input);
    const bool drops = step.move.y > 0 && gain.y > -noise && keys.y <= 0 && !step.around.floor;
    history.gathering = drops ? history.gathering + (gain.y > noise ? 1 : 0) : 0;
    traits.falls = traits.falls || history.gathering >= leastGains;

    const Vec2 way = keys.x != 0 ? Vec2{keys.x, 0} : keys;
    if (dot(step.move, way) > noise || dot(gain, way) > noise) {
        ++traits.withKeys;
    } else if (std::abs(step.move.x) > noise && std::abs(step.move.x) >= std::abs(last->x) - noise) {
        ++traits.againstKeys;
    }
}

/// How long a dash that begins in this tick lasts. A game's own may take a good while.
Tick dashTicksOf(const BodyStep& step) {
    constexpr Tick unknown = 20;
    const auto* platformer = step.object().motion.ifIs<Platformer>();
    const bool dashes = step.hasEvent(EventType::Dash);
    return dashes ? (platformer != nullptr ? platformer->dashTicks + 1 : unknown) : 0;
}

} // namespace

void updateHistory(const BodyStep& step) {
    updateFloorHistory(step);
    updateTraits(step);
    BodyHistory& history = step.history;
    history.move = step.start ? std::optional(step.move) : std::nullopt;
    history.seconds = step.seconds;
    history.around = step.around;
    history.thrownFor = std::max(history.thrownFor - 1, dashTicksOf(step));
}

} // namespace graze::core
