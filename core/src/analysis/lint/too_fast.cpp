#include "analysis/lint/lint_context.h"
#include "analysis/zones.h"

#include <fmt/format.h>

// A player whose method lets it tunnel at its top speed: `too-fast`.

namespace graze::core {
namespace {

/// A solid that a player can be past in one tick.
struct ThinSolid {
    Thing thing;
    Vec2 at;
    double speed = 0;
    double size = 0;
    double thickness = infinity;
};

/// px that a body goes along `way` from just before `piece` to just past it and all that is joined to it.
double crossingOf(const LintContext& context, int index, const SolidPiece& piece, Vec2 way, double limit) {
    const Body& body = context.start().body(index);
    const Vec2 centre = piece.shape.bounds().centre();
    const Convex shape = body.shapeAt(centre - body.box.centre());
    if (!overlaps(shape, piece.shape) || context.level().tags().keepsApart(body.object, piece.thing)) {
        return infinity;
    }
    double crossing = 0;
    for (const Vec2 out : {way, -way}) {
        const double own = -exitAlong(shape, out, piece.shape).distance;
        crossing += own + context.wayOut(shape.movedBy(out * own), out, limit - crossing - own, index);
    }
    return crossing;
}

ThinSolid thinnestFor(const LintContext& context, int index, Vec2 speed) {
    const Vec2 size = context.start().body(index).box.size();
    ThinSolid thinnest;
    const auto measure = [&](const SolidPiece& piece) {
        for (const Vec2 way : {rightward, downward}) {
            const double fastest = dot(speed, way);
            const double own = dot(size, way);
            if (fastest <= own || (piece.oneWay && way != downward)) {
                continue;
            }
            const double crossing = crossingOf(context, index, piece, way, fastest);
            if (crossing < fastest - touchTolerance && crossing - own < thinnest.thickness - touchTolerance) {
                thinnest = {piece.thing, piece.shape.bounds().centre(), fastest, own, std::max(0.0, crossing - own)};
            }
        }
    };
    if (speed.x <= size.x && speed.y <= size.y) {
        return thinnest;
    }
    context.forOuterSolids(measure);
    for (int other = 0; other < context.start().bodyCount(); ++other) {
        if (const Body& body = context.start().body(other); isKinematic(body.motion) && body.solid) {
            const Obstacle platform = context.start().obstacleOf(other);
            platform.shape.forPieces(platform.shape.bounds(), [&](const Convex& piece) {
                measure({platform.thing, piece, platform.surface->oneWay});
            });
        }
    }
    return thinnest;
}

std::optional<LintFix> fixBySweeping(const Object& player) {
    Object after = player;
    Method* method = chosenMethod(after.motion);
    if (method == nullptr) {
        return std::nullopt;
    }
    *method = Method::Swept;
    return LintFix{"Use the swept method", player, std::move(after)};
}

} // namespace

void findTooFast(LintContext& context) {
    std::optional<double> speedFactor;
    for (const int index : context.players()) {
        const Body& body = context.start().body(index);
        if (body.method == Method::Swept || body.method == Method::Pixel) {
            continue;
        }
        speedFactor = speedFactor ? *speedFactor : greatestSpeedFactor(context.level());
        const ThinSolid spot = thinnestFor(context, index, topSpeedOf(context.level(), body, *speedFactor));
        if (spot.thickness == infinity) {
            continue;
        }
        const Thing own = Thing::object(body.object);
        context.report(LintKind::TooFast, {own, spot.thing}, spot.at,
                       fmt::format("{} can pass through {}: it moves {} px in a tick, more than its own {} px plus a "
                                   "thickness of {} px.",
                                   context.nameOf(own), context.nameOf(spot.thing), roundedText(spot.speed),
                                   roundedText(spot.size), roundedText(spot.thickness)),
                       fixBySweeping(*body.source));
    }
}

} // namespace graze::core
