#include "analysis/audit/inquiry.h"
#include "geometry/trig.h"
#include "sim/cast.h"

#include <fmt/format.h>

// A body in or through a solid: `sunk` and `tunnel`.

namespace graze::core {
namespace {

/// How far `shape` must go along the unit vector `way` to be clear of all that blocks the body. Infinite past `most`.
double distanceOut(const Inquiry& inquiry, const Convex& shape, Vec2 way, double most) {
    constexpr int mostSolids = 1000;
    double distance = 0;
    for (int passed = 0; passed < mostSolids && distance <= most; ++passed) {
        const Convex there = shape.movedBy(way * distance);
        double further = 0;
        inquiry.now.forNear(inquiry.body, there.bounds(), [&](const Obstacle& other, Meeting meeting) {
            if (meeting == Meeting::Block) {
                further = std::max(further, exitDistance(there, way, other.shape));
            }
        });
        if (further == 0) {
            return distance;
        }
        distance += further;
    }
    return infinity;
}

/// A cell is only a part of its wall, so the way out of one cell may be shorter than the way out of the wall.
double depthInAll(const Inquiry& inquiry, const Separation& apart) {
    constexpr double farthest = 256; // px
    const Placed own = inquiry.end();
    double least = infinity;
    for (const Vec2 way : {apart.normal, upward, leftward, rightward, downward}) {
        least = std::min(least, distanceOut(inquiry, own.hull->firstPiece().movedBy(own.at), way, farthest));
    }
    return std::isfinite(least) ? std::max(least, -apart.distance) : -apart.distance;
}

/// Of two bodies that block each other, one speaks for both.
bool isLeftToOther(const Inquiry& inquiry, const Obstacle& other) {
    const Stage& now = inquiry.now;
    return other.body >= 0 && now.isRunning(other.body) &&
           (isExcused(now.frame, other.body) ||
            (!now.leads(inquiry.body, other.body) &&
             now.meeting(other.body, now.obstacleOf(inquiry.body)) == Meeting::Block));
}

/// Where a way first goes into a solid.
struct Crossing {
    Obstacle solid;
    bool oneWay = false;
    Convex shape; ///< The body's piece, at the start of the leg.
    Convex piece; ///< The solid's.
    Hit hit;
};

class TunnelCheck {
public:
    TunnelCheck(const Inquiry& inquiry, const BodyHistory& history)
        : m_inquiry(inquiry),
          m_traveller(inquiry.traveller()),
          m_settled(history.settled),
          m_dropping(history.dropping || inquiry.now.frame.input.holds(Key::Down)) {}

    void run(std::vector<Sighting>& seen) const {
        if (!m_traveller.via.empty() && !crossingOf(m_traveller.via)) {
            return;
        }
        const std::optional<Crossing> crossing = crossingOf(m_traveller.straight());
        if (!crossing || m_inquiry.startsInside() ||
            !std::ranges::all_of(m_traveller.ways(), [&](const Way& way) { return crossingOf(way).has_value(); })) {
            return;
        }
        const Convex there = crossing->shape.movedBy(m_traveller.move * crossing->hit.time);
        if (!crossing->oneWay && !comesOut(there, crossing->hit.time)) {
            return;
        }
        const std::string text = crossing->oneWay ? oneWayText(*crossing) : solidText(*crossing, there);
        seen.push_back(m_inquiry.sighting(FindingKind::Tunnel, crossing->solid,
                                          contactPoint(there, crossing->piece, crossing->hit.normal),
                                          [text] { return text; }));
    }

private:
    /// Passing the first cells of a thick wall and ending in the next is being sunk, not being through.
    [[nodiscard]] bool comesOut(const Convex& there, double time) const {
        bool endsInside = false;
        m_inquiry.now.forNear(m_inquiry.body, m_inquiry.end().bounds(), [&](const Obstacle& other, Meeting meeting) {
            endsInside =
                endsInside || (meeting == Meeting::Block && isInside(m_inquiry.end(), other, m_inquiry.tolerance));
        });
        const Vec2 way = unit(m_traveller.move);
        const double rest = length(m_traveller.move) * (1 - time);
        return !endsInside || distanceOut(m_inquiry, there.movedBy(way * m_inquiry.tolerance), way, rest) < rest;
    }

    /// A steep part of a curve is a side, and a corner met from inside the next platform is only a seam.
    [[nodiscard]] bool isTop(const Hit& hit, const Convex& there) const {
        if (hit.feature != Feature::Curve) {
            return hit.feature == Feature::Face && looksUp(hit.normal);
        }
        const auto* platformer = std::get_if<Platformer>(&m_inquiry.object().motion);
        bool top = -hit.normal.y > direction(std::min(45.0, platformer != nullptr ? platformer->maxSlope : 90)).x;
        m_inquiry.now.forNear(m_inquiry.body, there.bounds(), [&](const Obstacle& other, Meeting meeting) {
            top = top && !(meeting == Meeting::OneWay && overlaps(there, other.shape));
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
                return move.y > 0 && hit && isTop(*hit, from.movedBy(move * hit->time));
            }
        }
        const Separation apart = apartOf(m_inquiry.start->shape, platform.shape, 0);
        return m_settled && apart.distance >= -m_inquiry.tolerance && looksUp(apart.normal);
    }

    void tryLeg(const Way& way, std::size_t leg, const Obstacle& other, bool oneWay,
                std::optional<Crossing>& first) const {
        const Vec2 move = way[leg] - way[leg - 1];
        for (const Convex& own : m_traveller.pieces) {
            const Convex from = own.movedBy(way[leg - 1]);
            other.shape.forPieces(from.bounds().swept(move), [&](const Convex& piece) {
                const std::optional<Hit> deep = sweep(shrunk(from, m_inquiry.tolerance), move, piece);
                if (!deep || !m_inquiry.stoodStill(other) ||
                    (oneWay ? move.y <= 0 || !comesFromAbove(own, way, leg, other)
                            : isInside(m_inquiry.end(), other, m_inquiry.tolerance))) {
                    return;
                }
                const Hit hit = sweep(from, move, piece).value_or(*deep);
                if (!first || std::tie(hit.time, other.thing) < std::tie(first->hit.time, first->solid.thing)) {
                    first = Crossing{other, oneWay, from, piece, hit};
                }
            });
        }
    }

    [[nodiscard]] std::optional<Crossing> crossingOf(const Way& way) const {
        std::optional<Crossing> first;
        for (std::size_t leg = 1; leg < way.size() && !first; ++leg) {
            const Box box = m_traveller.bounds().movedBy(way[leg - 1]);
            forStretches(box, way[leg] - way[leg - 1], [&](const Box& region, double) {
                const Box inner = region.grown(-m_inquiry.tolerance);
                m_inquiry.now.forNear(
                    m_inquiry.body, inner.empty() ? region : inner, [&](const Obstacle& other, Meeting meeting) {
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
        const double moved = length(m_traveller.move);
        const Vec2 inward = -crossing.hit.normal;
        const Vec2 size = there.bounds().size();
        const double own = std::abs(inward.x) * size.x + std::abs(inward.y) * size.y;
        const double thickness = m_inquiry.tolerance - own +
                                 distanceOut(m_inquiry, there.movedBy(inward * m_inquiry.tolerance), inward, moved);
        const bool known = isAxisAligned(inward) && thickness > 2 * touchTolerance && thickness < moved;
        return fmt::format("{} moved {} px through {}{}; test the path, not the end point.", m_inquiry.object().id,
                           roundedText(moved), m_inquiry.nameOf(crossing.solid.thing),
                           known ? fmt::format(", which is {} px thick", roundedText(thickness)) : "");
    }

    [[nodiscard]] std::string oneWayText(const Crossing& crossing) const {
        return fmt::format("{} fell {} px past the one-way top of {} without `down` held; land whenever its underside "
                           "was at or above the top before the move, and is below it after.",
                           m_inquiry.object().id, roundedText(m_traveller.move.y * (1 - crossing.hit.time)),
                           m_inquiry.nameOf(crossing.solid.thing));
    }

    const Inquiry& m_inquiry;
    Traveller m_traveller;
    bool m_settled;
    bool m_dropping;
};

} // namespace

void checkSunk(const Inquiry& inquiry, std::vector<Sighting>& seen) {
    const Placed own = inquiry.end();
    std::vector<std::pair<Obstacle, Separation>> solids;
    inquiry.now.forNear(inquiry.body, own.bounds(), [&](const Obstacle& other, Meeting meeting) {
        const Separation apart = meeting == Meeting::Block ? apartOf(own, other.shape, 0) : Separation{};
        if (apart.distance < -inquiry.tolerance && !isLeftToOther(inquiry, other)) {
            solids.emplace_back(other, apart);
        }
    });
    std::ranges::sort(solids, {},
                      [](const auto& solid) { return std::pair(solid.second.distance, solid.first.thing); });
    for (const auto& solid : solids) {
        const Vec2 at = own.bounds().clippedTo(solid.first.shape.bounds()).centre();
        seen.push_back(inquiry.sighting(FindingKind::Sunk, solid.first, at, [inquiry, solid] {
            return fmt::format(
                "{} is {} px deep in {}; after the last move of a tick, push it out by the whole overlap.",
                inquiry.object().id, roundedText(depthInAll(inquiry, solid.second)), inquiry.nameOf(solid.first.thing));
        }));
    }
}

void checkTunnel(const Inquiry& inquiry, const BodyHistory& history, std::vector<Sighting>& seen) {
    if (inquiry.start && inquiry.start->shape.at != inquiry.state().at) {
        TunnelCheck(inquiry, history).run(seen);
    }
}

void noteFooting(const Inquiry& inquiry, BodyHistory& history) {
    const Placed own = inquiry.end();
    const std::optional<Obstacle>& start = inquiry.start;
    const bool fell = start && own.at.y > start->shape.at.y;
    const auto cameFromAbove = [&](const Obstacle& platform) {
        if (!start) {
            return inquiry.state().recorded;
        }
        const double rise = start->shape.at.y - own.at.y;
        return (history.settled && rise <= inquiry.tolerance) ||
               (fell && inquiry.state().via.empty() &&
                apartOf({own.hull, {own.at.x, start->shape.at.y}}, platform.shape, 0).distance >= -touchTolerance &&
                looksUp(apartOf(start->shape, platform.shape, infinity).normal));
    };
    bool stands = false;
    bool settled = false;
    const Box near = own.bounds().grown(inquiry.tolerance);
    inquiry.now.forNear(inquiry.body, near, [&](const Obstacle& other, Meeting meeting) {
        const Separation apart =
            meeting != Meeting::Touch ? apartOf(own, other.shape, inquiry.tolerance) : Separation{};
        if (std::abs(apart.distance) <= inquiry.tolerance && looksUp(apart.normal)) {
            const bool solid = meeting == Meeting::Block;
            stands = stands || solid || !apart.overlaps() || !fell;
            settled = settled || (apart.overlaps() && (solid || cameFromAbove(other)));
        }
    });
    history.settled = settled;
    history.dropping = inquiry.now.frame.input.holds(Key::Down) || (history.dropping && !stands);
}

} // namespace graze::core
