#include "analysis/lint/open_sides.h"

#include "analysis/lint/cover.h"

namespace graze::core {
namespace {

constexpr double standOff = 5e-6; // px in front of a face: more than a touch, and less than any gap that is reported
constexpr int mostCovers = 256;   // cut out of one face; what is left then counts as open

/// The stretch of the line within some solid that stops every player, and that meets `part` of it.
std::optional<Stretch> hiddenStretch(const LintContext& context, Vec2 from, Vec2 to, Stretch part) {
    std::optional<Stretch> hidden;
    const Box region = Box::between(from + (to - from) * part.from, from + (to - from) * part.to);
    context.anySolid(region, [&](const SolidPiece& other) {
        const std::optional<Stretch> own = stretchWithin(from, to, other.shape, tieTolerance);
        if (own && own->from < part.to && own->to > part.from && context.stopsEveryPlayer(other)) {
            hidden = own;
        }
        return hidden.has_value();
    });
    return hidden;
}

/// What hides the middle of a part is cut out first, so that a long row of solids takes few cuts.
std::vector<Stretch> openStretches(const LintContext& context, Vec2 from, Vec2 to) {
    std::vector<Stretch> open;
    std::vector<Stretch> waiting{{0, 1}};
    for (int cuts = 0; !waiting.empty(); ++cuts) {
        const Stretch part = waiting.back();
        waiting.pop_back();
        const double middle = (part.from + part.to) / 2;
        const std::optional<Stretch> any = cuts < mostCovers ? hiddenStretch(context, from, to, part) : std::nullopt;
        if (!any) {
            open.push_back(part);
            continue;
        }
        const Stretch hidden = hiddenStretch(context, from, to, {middle, middle}).value_or(*any);
        for (const Stretch rest : {Stretch{part.from, hidden.from}, Stretch{hidden.to, part.to}}) {
            if (rest.from < rest.to) {
                waiting.push_back(rest);
            }
        }
    }
    return open;
}

/// Round the fan of places to which `corner` is the nearest of its piece.
Box fanAt(Vec2 before, Vec2 corner, Vec2 after, double reach) {
    Box fan = Box::at(corner);
    for (const Vec2 way : {upward, rightward, downward, leftward, -perpendicular(unit(corner - before)),
                           -perpendicular(unit(after - corner))}) {
        if (std::max(dot(way, before - corner), dot(way, after - corner)) <= touchTolerance) {
            fan = fan.joined(Box::at(corner + way * reach));
        }
    }
    return fan;
}

} // namespace

std::vector<Box> openSidesOf(const LintContext& context, const Convex& piece, double reach) {
    const Polygon corners = cornersOf(piece);
    const std::size_t count = corners.size();
    std::vector<Box> sides;
    std::vector<int> openFacesAt(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 edge = corners[(i + 1) % count] - corners[i];
        const Vec2 outward = -perpendicular(unit(edge));
        const Vec2 from = corners[i] + outward * standOff;
        for (const Stretch& open : openStretches(context, from, from + edge)) {
            const Box foot = Box::between(from + edge * open.from, from + edge * open.to);
            sides.push_back(foot.joined(foot.movedBy(outward * reach)));
            openFacesAt[i] += open.from == 0 ? 1 : 0;
            openFacesAt[(i + 1) % count] += open.to == 1 ? 1 : 0;
        }
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (openFacesAt[i] == 2) {
            sides.push_back(fanAt(corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count], reach));
        }
    }
    return sides;
}

} // namespace graze::core
