#include "analysis/contact_edges.h"

#include "analysis/placing.h"

namespace graze::core {
namespace {

/// With the place that their points count from.
std::pair<std::vector<Outline>, Vec2> placedOutlinesOf(const Level& level, const Frame& frame, const Thing& thing) {
    if (thing.isObject()) {
        const Shape shape = collidingShape(frame, thing.index);
        return {{outlineOf(shape)}, shape.at};
    }
    if (thing.isEdge()) {
        const std::array corners = frame.scene->world.bounds.value_or(Rect{}).box().corners();
        return {{Outline{{corners.rbegin(), corners.rend()}}}, {}}; // Turned round, so that it faces inward.
    }
    if (thing.glyph == emptyGlyph) {
        return {};
    }
    return {level.tilesOf(thing.index)[thing.glyph].outlines, frame.scene->layers[thing.index].placeOf(thing.cell)};
}

std::optional<ActiveSegment> edgeOf(const Level& level, const Frame& frame, const Contact& contact) {
    constexpr double leastFacing = 0.3; // the cosine of the angle between the edge's normal and the contact's
    const auto [outlines, at] = placedOutlinesOf(level, frame, contact.b);
    std::optional<ActiveSegment> best;
    double least = infinity;
    for (const Outline& outline : outlines) {
        if (outline.radius > 0) {
            return ActiveSegment{contact.b, 0, true, {}, {}};
        }
        for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
            const Vec2 from = at + outline.points[i];
            const Vec2 to = at + outline.edgeEnd(i);
            const double facing = -dot(perpendicular(unit(to - from)), contact.normal);
            const double fit = outline.closed ? facing : std::abs(facing);
            const double misfit = length(closestOnSegment(contact.point, from, to) - contact.point) - fit;
            if (fit >= leastFacing && misfit < least) {
                least = misfit;
                best = ActiveSegment{contact.b, static_cast<int>(i), false, from, to};
            }
        }
    }
    return best;
}

} // namespace

std::vector<ActiveSegment> contactEdges(const Level& level, const Frame& frame, const Box& region) {
    std::vector<ActiveSegment> edges;
    for (const Contact& contact : frame.contacts) {
        const bool isWanted =
            contact.hasNormal() && (contact.wanted.meets(region) || region.contains(Box::at(contact.point)));
        if (const std::optional<ActiveSegment> edge = isWanted ? edgeOf(level, frame, contact) : std::nullopt) {
            edges.push_back(*edge);
        }
    }
    return edges;
}

} // namespace graze::core
