#include "analysis/audit/body_step.h"
#include "geometry/trig.h"
#include "sim/cast.h"

#include <fmt/format.h>

// A body that passes through a solid within a tick: `tunnel`.

namespace graze::core {
namespace {

/// Where a way first goes into a solid.
struct Crossing {
    Obstacle solid;
    bool oneWay = false;
    Convex shape; ///< The body's piece, at the start of the leg.
    Convex piece; ///< The solid's.
    Hit hit;
    Vec2 leg; ///< The move that `hit` is a share of.
};

class TunnelCheck {
public:
    explicit TunnelCheck(const BodyStep& step)
        : m_step(step),
          m_swept(step.sweptShape()),
          m_passesMovers(step.wasMovedByPath()),
          m_settled(step.history.settled),
          m_dropping(step.history.dropping || step.now.frame.input.holds(Key::Down)) {}

    void run(std::vector<Violation>& violations) const {
        if (!m_swept.via.empty() && !crossingOf(m_swept.via)) {
            return;
        }
        const std::optional<Crossing> crossing = crossingOf(m_swept.straight());
        if (!crossing ||
            (m_step.startsInside() &&
             !leavesThroughAnother(m_swept.via.empty() ? *crossing : *crossingOf(m_swept.via))) ||
            !std::ranges::all_of(m_swept.ways(), [&](const Way& way) { return crossingOf(way).has_value(); })) {
            return;
        }
        const Convex there = crossing->shape.movedBy(m_swept.move * crossing->hit.time);
        if (!crossing->oneWay && !comesOut(there, crossing->hit.time)) {
            return;
        }
        const std::string text = crossing->oneWay ? oneWayText(*crossing) : solidText(*crossing, there);
        violations.push_back(m_step.violation(
            FindingKind::Tunnel, crossing->solid, contactPoint(there, crossing->piece, crossing->hit.normal),
            [text] { return text; }, length(m_swept.move)));
        if (crossing->oneWay && m_step.state().recorded) {
            violations.back().proviso = goesOnThrough(*crossing, there);
        }
    }

private:
    /// Some games let a body dip into a one-way top, and put it on that a tick or two later.
    [[nodiscard]] std::optional<Proviso> goesOnThrough(const Crossing& crossing, const Convex& there) const {
        const Vec2 inward = -crossing.hit.normal;
        const Vec2 size = there.bounds().size();
        const double whole = std::abs(inward.x) * size.x + std::abs(inward.y) * size.y;
        double depth = dot(m_swept.move, inward) * (1 - crossing.hit.time);
        if (depth >= whole) {
            return std::nullopt;
        }
        return Proviso{[=](Vec2 move) mutable -> std::optional<bool> {
            depth += dot(move, inward);
            return dot(move, inward) <= 0 || depth >= whole ? std::optional(depth >= whole) : std::nullopt;
        }};
    }

    /// For a body that starts inside something: whether it crosses a solid that it was clear of, and that is no part
    /// of the same wall.
    [[nodiscard]] bool leavesThroughAnother(const Crossing& crossing) const {
        const Placed& start = m_step.start->shape;
        if (crossing.oneWay || apartOf(start, crossing.solid.shape, 0).overlaps()) {
            return false;
        }
        const Convex there = crossing.shape.movedBy(crossing.leg * crossing.hit.time);
        bool isOneWall = false;
        m_step.now.forNear(m_step.body, there.bounds(), [&](const Obstacle& other, Meeting meeting) {
            isOneWall =
                isOneWall || (meeting == Meeting::Block && other.body < 0 && overlaps(there, other.shape) &&
                              (!m_step.state().recorded ||
                               other.shape.bounds().grown(m_step.tolerance).meets(crossing.solid.shape.bounds())));
        });
        return !isOneWall;
    }

    /// Whether a hit on a one-way solid is from above. A body that falls can also meet a slope so while it rises.
    [[nodiscard]] bool descendsOnto(Vec2 move, const Hit& hit) const {
        const std::optional<Vec2> last = m_step.moveBefore();
        const bool hasGravity =
            m_step.history.traits.falls || m_step.state().grounded.has_value() || (last && m_swept.move.y > last->y);
        return move.y > 0 ||
               (hasGravity && m_step.state().recorded && hit.feature == Feature::Face && !isAxisAligned(hit.normal));
    }

    /// Whether it reaches free space beyond the solid. One that stops inside a thick wall is `sunk` instead.
    [[nodiscard]] bool comesOut(const Convex& there, double time) const {
        bool endsInside = false;
        m_step.now.forNear(m_step.body, m_step.end().bounds(), [&](const Obstacle& other, Meeting meeting) {
            endsInside = endsInside || (meeting == Meeting::Block && isInside(m_step.end(), other, m_step.tolerance));
        });
        const Vec2 way = unit(m_swept.move);
        const double rest = length(m_swept.move) * (1 - time);
        return !endsInside || m_step.distanceOut(there.movedBy(way * m_step.tolerance), way, rest) < rest;
    }

    /// Whether the hit is on a one-way top: not on a steep part of a curve, nor on the seam between two platforms.
    [[nodiscard]] bool isTop(const Hit& hit, const Convex& there) const {
        if (hit.feature != Feature::Curve) {
            return hit.feature == Feature::Face && looksUp(hit.normal);
        }
        const std::optional<Gait> gait = gaitOf(m_step.object().motion);
        bool top = -hit.normal.y > direction(std::min(45.0, gait ? gait->maxSlope : 90)).x;
        m_step.now.forNear(m_step.body, there.bounds(), [&](const Obstacle& other, Meeting meeting) {
            top = top && !((meeting == Meeting::OneWay || other.surface->climbable) && overlaps(there, other.shape));
        });
        return top;
    }

    /// Whether `shape`, on `way`, comes down onto the top of `platform` before or in the leg that ends at `way[leg]`.
    [[nodiscard]] bool comesFromAbove(const Convex& shape, const Way& way, std::size_t leg,
                                      const Obstacle& platform) const {
        for (; leg > 0; --leg) {
            const Convex from = shape.movedBy(way[leg - 1]);
            if (!overlaps(from, platform.shape)) {
                const Vec2 move = way[leg] - way[leg - 1];
                const std::optional<Hit> hit = firstOverlap(from, move, platform.shape);
                return hit && descendsOnto(move, *hit) && isTop(*hit, from.movedBy(move * hit->time));
            }
        }
        const Separation apart = apartOf(m_step.start->shape, platform.shape, 0);
        return m_settled && apart.distance >= -m_step.tolerance && looksUp(apart.normal);
    }

    void tryLeg(const Way& way, std::size_t leg, const Obstacle& other, bool oneWay,
                std::optional<Crossing>& first) const {
        if (m_passesMovers && other.body >= 0 && isMover(m_step.now.level.bodies()[other.body].motion)) {
            return;
        }
        const Vec2 move = way[leg] - way[leg - 1];
        for (const Convex& own : m_swept.pieces) {
            const Convex from = own.movedBy(way[leg - 1]);
            other.shape.forPieces(from.bounds().swept(move), [&](const Convex& piece) {
                const std::optional<Hit> deep = sweep(shrunk(from, m_step.tolerance), move, piece);
                if (!deep || !m_step.stoodStill(other) ||
                    (oneWay ? !descendsOnto(move, *deep) || !comesFromAbove(own, way, leg, other)
                            : isInside(m_step.end(), other, m_step.tolerance))) {
                    return;
                }
                const Hit hit = sweep(from, move, piece).value_or(*deep);
                if (!first || std::tie(hit.time, other.thing) < std::tie(first->hit.time, first->solid.thing)) {
                    first = Crossing{other, oneWay, from, piece, hit, move};
                }
            });
        }
    }

    [[nodiscard]] std::optional<Crossing> crossingOf(const Way& way) const {
        std::optional<Crossing> first;
        for (std::size_t leg = 1; leg < way.size() && !first; ++leg) {
            const Box box = m_swept.bounds().movedBy(way[leg - 1]);
            forStretches(box, way[leg] - way[leg - 1], [&](const Box& region, double) {
                const Box inner = region.grown(-m_step.tolerance);
                m_step.now.forNear(m_step.body, inner.empty() ? region : inner,
                                   [&](const Obstacle& other, Meeting meeting) {
                                       if (meeting == Meeting::Block || (meeting == Meeting::OneWay && !m_dropping)) {
                                           tryLeg(way, leg, other, meeting == Meeting::OneWay, first);
                                       }
                                   });
                return !first;
            });
        }
        return first;
    }

    [[nodiscard]] std::string solidText(const Crossing& crossing, const Convex& there) const {
        const double moved = length(m_swept.move);
        const Vec2 inward = -crossing.hit.normal;
        const Vec2 size = there.bounds().size();
        const double own = std::abs(inward.x) * size.x + std::abs(inward.y) * size.y;
        const double thickness =
            m_step.tolerance - own + m_step.distanceOut(there.movedBy(inward * m_step.tolerance), inward, moved);
        const bool known = isAxisAligned(inward) && thickness > 2 * touchTolerance && thickness < moved;
        return fmt::format("{} moved {} px through {}{}; {}.", m_step.object().id, roundedText(moved),
                           m_step.nameOf(crossing.solid.thing),
                           known ? fmt::format(", which is {} px thick", roundedText(thickness)) : "",
                           m_step.startsInside() ? "it was being pushed out of something else, so sweep that push too"
                                                 : "test the path, not the end point");
    }

    [[nodiscard]] std::string oneWayText(const Crossing& crossing) const {
        if (m_swept.move.y <= 0) {
            return fmt::format(
                "{} went into the one-way slope {} from above while rising at {} px a tick; land whenever "
                "it moves into the face, and not only when it falls.",
                m_step.object().id, m_step.nameOf(crossing.solid.thing), roundedText(-m_swept.move.y));
        }
        return fmt::format("{} fell {} px past the one-way top of {} without `down` held; land whenever its underside "
                           "was at or above the top before the move, and is below it after.",
                           m_step.object().id, roundedText(m_swept.move.y * (1 - crossing.hit.time)),
                           m_step.nameOf(crossing.solid.thing));
    }

    const BodyStep& m_step;
    SweptShape m_swept;
    bool m_passesMovers;
    bool m_settled;
    bool m_dropping;
};

} // namespace

void checkTunnel(const BodyStep& step, std::vector<Violation>& violations) {
    if (step.start && step.start->shape.at != step.state().at) {
        TunnelCheck(step).run(violations);
    }
}

} // namespace graze::core
