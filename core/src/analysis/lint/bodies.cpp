#include "analysis/lint/inspection.h"
#include "analysis/zones.h"

#include <fmt/format.h>

// Bodies that start in something, or are too fast for their method.

namespace graze::core {
namespace {

constexpr double farthestFix = 256; // px that a body is moved to free it

/// What a body starts in.
struct Trap {
    Thing thing;
    bool hazard = false;
};

class Starts {
public:
    explicit Starts(const Inspection& inspection) : m_start(inspection.start()) {
        std::vector<BoxTree::Item> items;
        items.reserve(m_start.bodyCount());
        for (int index = 0; index < m_start.bodyCount(); ++index) {
            items.push_back({m_start.obstacleOf(index).shape.bounds(), static_cast<std::uint32_t>(index)});
        }
        m_bodies = BoxTree(std::move(items));
    }

    /// The first in scene order. Of two bodies in each other, only the later is trapped.
    [[nodiscard]] std::optional<Trap> trapOf(int index, Vec2 at) const {
        const Body& body = m_start.body(index);
        const Convex shape = body.shapeAt(at);
        const std::optional<Rect>& hurtbox = body.source->hurtbox;
        const Convex hurt = hurtbox ? Convex::box(hurtbox->box().movedBy(at)) : shape;
        std::optional<Trap> first;
        const auto test = [&](const Obstacle& other, Meeting meeting) {
            const bool waits = other.body > index && isMover(m_start.body(other.body).motion);
            const bool blocks = meeting == Meeting::Block && !waits;
            const bool hurts = meeting == Meeting::Touch && isPlayer(body.motion) && isHazard(*other.surface);
            if ((blocks || hurts) && (!first || other.thing < first->thing) &&
                overlaps(hurts && !other.surface->solid ? hurt : shape, other.shape)) {
                first = {other.thing, hurts};
            }
        };
        const Box region = shape.bounds().joined(hurt.bounds());
        m_start.forStill(index, region, test);
        m_bodies.query(region, [&](std::uint32_t id) {
            if (static_cast<int>(id) != index) {
                const Obstacle other = m_start.obstacleOf(static_cast<int>(id));
                test(other, m_start.meeting(index, other));
            }
        });
        return first;
    }

private:
    const TickContext& m_start;
    BoxTree m_bodies;
};

std::optional<LintFix> freeing(const Inspection& inspection, const Starts& starts, int index) {
    const Body& body = inspection.start().body(index);
    const Vec2 at = body.source->shape.at;
    std::optional<LintFix> fix;
    double least = infinity;
    for (const Vec2 way : {upward, leftward, rightward, downward}) {
        const double distance = inspection.wayOut(body.shapeAt(at), way, farthestFix, index);
        if (distance > 0 && distance < least - tieTolerance && !starts.trapOf(index, at + way * distance)) {
            least = distance;
            fix = moving(fmt::format("Move it out by {} px", roundedText(distance)), *body.source, way * distance);
        }
    }
    return fix;
}

/// A solid that a player can be past in one tick.
struct ThinSpot {
    Thing thing;
    Vec2 at;
    double speed = 0;
    double size = 0;
    double thickness = infinity;
};

/// px that a body goes along `way` from just before `piece` to just past it and all that is joined to it.
double crossingOf(const Inspection& inspection, int index, const SolidPiece& piece, Vec2 way, double limit) {
    const Body& body = inspection.start().body(index);
    const Vec2 centre = piece.shape.bounds().centre();
    const Convex shape = body.shapeAt(centre - body.hull->bounds().centre());
    if (!overlaps(shape, piece.shape) || inspection.level().tags().keepsApart(body.object, piece.thing)) {
        return infinity;
    }
    double crossing = 0;
    for (const Vec2 out : {way, -way}) {
        const double own = -exitAlong(shape, out, piece.shape).distance;
        crossing += own + inspection.wayOut(shape.movedBy(out * own), out, limit - crossing - own, index);
    }
    return crossing;
}

ThinSpot thinnestFor(const Inspection& inspection, int index, Vec2 speed) {
    const Vec2 size = inspection.start().body(index).hull->bounds().size();
    ThinSpot thinnest;
    const auto measure = [&](const SolidPiece& piece) {
        for (const Vec2 way : {rightward, downward}) {
            const double fastest = dot(speed, way);
            const double own = dot(size, way);
            if (fastest <= own || (piece.oneWay && way != downward)) {
                continue;
            }
            const double crossing = crossingOf(inspection, index, piece, way, fastest);
            if (crossing < fastest - touchTolerance && crossing - own < thinnest.thickness - touchTolerance) {
                thinnest = {piece.thing, piece.shape.bounds().centre(), fastest, own, std::max(0.0, crossing - own)};
            }
        }
    };
    if (speed.x <= size.x && speed.y <= size.y) {
        return thinnest;
    }
    inspection.forOuterSolids(measure);
    for (int other = 0; other < inspection.start().bodyCount(); ++other) {
        if (const Body& body = inspection.start().body(other); body.motion == MotionKind::Path && body.solid) {
            const Obstacle platform = inspection.start().obstacleOf(other);
            platform.shape.forPieces(platform.shape.bounds(), [&](const Convex& piece) {
                measure({platform.thing, piece, platform.surface->oneWay});
            });
        }
    }
    return thinnest;
}

std::optional<LintFix> sweeping(const Object& player) {
    Object after = player;
    if (auto* walk = std::get_if<Walk>(&after.motion)) {
        walk->method = Method::Swept;
    } else if (auto* platformer = std::get_if<Platformer>(&after.motion)) {
        platformer->method = Method::Swept;
    } else {
        return std::nullopt;
    }
    return LintFix{"Use the swept method", player, std::move(after)};
}

} // namespace

void findStartsInside(Inspection& inspection) {
    const Starts starts(inspection);
    const std::optional<Rect>& bounds = inspection.scene().world.bounds;
    for (int index = 0; index < inspection.start().bodyCount() && !inspection.stopped(); ++index) {
        const Body& body = inspection.start().body(index);
        const Vec2 at = inspection.start().state.bodies[index].at;
        const std::optional<Trap> trap = isMover(body.motion) ? starts.trapOf(index, at) : std::nullopt;
        if (!trap || (trap->thing.isEdge() && !overlaps(body.shapeAt(at), Convex::box(bounds->box())))) {
            continue; // Wholly beyond an edge is `outside`.
        }
        const Thing own = Thing::object(body.object);
        inspection.report(LintKind::StartsInside, {own, trap->thing}, body.boundsAt(at).centre(),
                          fmt::format("{} starts {} {}.", inspection.nameOf(own),
                                      trap->hazard ? "in the hazard" : "inside", inspection.nameOf(trap->thing)),
                          body.motion == MotionKind::Orbit ? std::nullopt : freeing(inspection, starts, index));
    }
}

void findTooFast(Inspection& inspection) {
    std::optional<double> speedFactor;
    for (const int index : inspection.players()) {
        const Body& body = inspection.start().body(index);
        if (body.method == Method::Swept || body.method == Method::Pixel) {
            continue;
        }
        speedFactor = speedFactor ? *speedFactor : greatestSpeedFactor(inspection.level());
        const ThinSpot spot = thinnestFor(inspection, index, topSpeedOf(inspection.level(), body, *speedFactor));
        if (spot.thickness == infinity) {
            continue;
        }
        const Thing own = Thing::object(body.object);
        inspection.report(
            LintKind::TooFast, {own, spot.thing}, spot.at,
            fmt::format("{} can pass through {}: it moves {} px in a tick, more than its own {} px plus a "
                        "thickness of {} px.",
                        inspection.nameOf(own), inspection.nameOf(spot.thing), roundedText(spot.speed),
                        roundedText(spot.size), roundedText(spot.thickness)),
            sweeping(*body.source));
    }
}

} // namespace graze::core
