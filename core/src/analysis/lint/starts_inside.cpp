#include "analysis/lint/lint_context.h"
#include "analysis/zones.h"

#include <fmt/format.h>
#include <utility>

// A body that starts in a solid or a hazard: `starts-inside`.

namespace graze::core {
namespace {

constexpr double farthestFix = 256; // px that a body is moved to free it

/// What a body starts in.
struct StartOverlap {
    Thing thing;
    bool hazard = false;
};

class StartOverlaps {
public:
    explicit StartOverlaps(const LintContext& context) : m_start(context.start()) {
        std::vector<BoxTree::Item> items;
        for (int index = 0; index < m_start.bodyCount(); ++index) {
            if (const Obstacle body = m_start.obstacleOf(index); body.surface->solid || isHazard(*body.surface)) {
                items.push_back({body.shape.bounds(), static_cast<std::uint32_t>(index)});
            }
            if (items.size() >> m_bodies.size() > 0 || index + 1 == m_start.bodyCount()) {
                m_bodies.emplace_back(std::exchange(items, {}));
            }
        }
    }

    /// The first in scene order. Of two bodies in each other, only the later is reported.
    [[nodiscard]] std::optional<StartOverlap> overlapOf(int index, Vec2 at) const {
        const Body& body = m_start.body(index);
        const Convex shape = body.shapeAt(at);
        const std::optional<Rect>& hurtbox = body.source->hurtbox;
        const Convex hurt = hurtbox ? Convex::box(hurtbox->box().movedBy(at)) : shape;
        std::optional<StartOverlap> first;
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
        bool isSettled = false;
        for (auto tree = m_bodies.begin(); tree != m_bodies.end() && !isSettled; ++tree) {
            tree->query(region, [&](std::uint32_t id) {
                const Obstacle other = m_start.obstacleOf(static_cast<int>(id));
                if (other.body != index) {
                    test(other, m_start.meeting(index, other));
                    isSettled = isSettled || (first && first->thing <= other.thing);
                }
            });
        }
        return first;
    }

private:
    const TickContext& m_start;

    /// In scene order, each twice the one before, so that the first of a pile is found without the rest.
    std::vector<BoxTree> m_bodies;
};

std::optional<LintFix> fixByMovingOut(const LintContext& context, const StartOverlaps& bodies, int index) {
    const Body& body = context.start().body(index);
    const Vec2 at = body.source->shape.at;
    std::optional<LintFix> fix;
    double least = infinity;
    for (const Vec2 way : {upward, leftward, rightward, downward}) {
        const double distance = context.wayOut(body.shapeAt(at), way, farthestFix, index);
        if (distance > 0 && distance < least - tieTolerance && !bodies.overlapOf(index, at + way * distance)) {
            least = distance;
            fix = fixByMoving(fmt::format("Move it out by {} px", roundedText(distance)), *body.source, way * distance);
        }
    }
    return fix;
}

} // namespace

void findStartsInside(LintContext& context) {
    const StartOverlaps bodies(context);
    const std::optional<Rect>& bounds = context.scene().world.bounds;
    for (int index = 0; index < context.start().bodyCount() && !context.stopped(); ++index) {
        const Body& body = context.start().body(index);
        const Vec2 at = context.start().state.bodies[index].at;
        const std::optional<StartOverlap> overlap = isMover(body.motion) ? bodies.overlapOf(index, at) : std::nullopt;
        if (!overlap || (overlap->thing.isEdge() && !overlaps(body.shapeAt(at), Convex::box(bounds->box())))) {
            continue; // Wholly beyond an edge is `outside`.
        }
        const Thing own = Thing::object(body.object);
        context.report(LintKind::StartsInside, {own, overlap->thing}, body.boundsAt(at).centre(),
                       fmt::format("{} starts {} {}.", context.nameOf(own),
                                   overlap->hazard ? "in the hazard" : "inside", context.nameOf(overlap->thing)),
                       isOnRails(body.motion) ? std::nullopt : fixByMovingOut(context, bodies, index));
    }
}

} // namespace graze::core
