#include "canvas/painting/screen_shapes.h"

#include "geometry/convex.h"

#include <QLineF>

namespace graze::ui {
namespace {

constexpr double clipMargin = 32;      // screen px; keeps the edges that clipping makes out of sight
constexpr double flatness = 0.1;       // screen px by which a chord may miss its arc
constexpr double largestEllipse = 400; // screen px of radius up to which Qt's curves are that exact

/// One side of the view: `dot(normal, p) <= offset` is inside.
struct HalfPlane {
    Vec2 normal;
    double offset;

    [[nodiscard]] bool keeps(Vec2 point) const { return dot(normal, point) <= offset; }
    [[nodiscard]] Vec2 crossing(Vec2 a, Vec2 b) const {
        return a + (b - a) * ((offset - dot(normal, a)) / dot(normal, b - a));
    }
};

std::array<HalfPlane, 4> sidesOf(const Box& view) {
    return {{{leftward, -view.min.x}, {rightward, view.max.x}, {upward, -view.min.y}, {downward, view.max.y}}};
}

/// Sutherland-Hodgman.
Polygon clipped(Polygon ring, const Box& view) {
    if (view.contains(Box::around(ring))) {
        return ring;
    }
    for (const HalfPlane& side : sidesOf(view)) {
        Polygon kept;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 next = ring[(i + 1) % ring.size()];
            if (side.keeps(ring[i])) {
                kept.push_back(ring[i]);
            }
            if (side.keeps(ring[i]) != side.keeps(next)) {
                kept.push_back(side.crossing(ring[i], next));
            }
        }
        ring = std::move(kept);
    }
    return ring;
}

/// Appends chords up to, but not including, the end of an arc of at most a quarter turn. It is subdivided only where it
/// is in view.
void appendArc(Polygon& ring, const Camera& camera, const Convex& circle, Vec2 fromWay, Vec2 toWay) {
    const Vec2 from = circle.core.min + fromWay * circle.radius;
    const Vec2 to = circle.core.min + toWay * circle.radius;
    const double bulge = dot(to - from, to - from) / (4 * circle.radius); // at most
    if (bulge * camera.zoom < flatness || !Box::between(from, to).grown(bulge).meets(camera.visible(clipMargin))) {
        ring.push_back(from);
        return;
    }
    const Vec2 middle = unit(fromWay + toWay);
    appendArc(ring, camera, circle, fromWay, middle);
    appendArc(ring, camera, circle, middle, toWay);
}

Polygon roundRing(const Camera& camera, const Outline& outline, Vec2 at) {
    Polygon ring;
    Vec2 way = perpendicular(unit(outline.points.back() - outline.points.front()));
    for (const Vec2 end : {outline.points.front(), outline.points.back()}) {
        for (int quarter = 0; quarter < 2; ++quarter, way = perpendicular(way)) {
            appendArc(ring, camera, Convex::circle(at + end, outline.radius), way, perpendicular(way));
        }
        ring.push_back(at + end + way * outline.radius);
    }
    return ring;
}

QPainterPath openPath(const Camera& camera, const Outline& outline, Vec2 at) {
    QPainterPath path;
    for (std::size_t i = 0; i < outline.edgeCount(); ++i) {
        if (const std::optional<QLineF> line = screenLine(camera, at + outline.points[i], at + outline.edgeEnd(i))) {
            path.moveTo(line->p1());
            path.lineTo(line->p2());
        }
    }
    return path;
}

} // namespace

QPainterPath screenPath(const Camera& camera, const Outline& outline, Vec2 at) {
    QPainterPath path;
    if (!Box::around(outline.points).grown(outline.radius).movedBy(at).meets(camera.visible(clipMargin))) {
        return path;
    }
    if (outline.points.size() == 1 && outline.radius * camera.zoom <= largestEllipse) {
        const double radius = outline.radius > 0 ? outline.radius * camera.zoom : 4; // A point needs a size to be seen.
        path.addEllipse(camera.toScreen(at + outline.points.front()), radius, radius);
        return path;
    }
    if (outline.radius == 0 && !outline.closed) {
        return openPath(camera, outline, at);
    }
    Polygon ring = outline.radius > 0 ? roundRing(camera, outline, at) : outline.points;
    if (outline.radius == 0) {
        std::ranges::transform(ring, ring.begin(), [at](Vec2 point) { return at + point; });
    }
    QPolygonF polygon;
    for (const Vec2 point : clipped(std::move(ring), camera.visible(clipMargin))) {
        polygon << camera.toScreen(point);
    }
    path.addPolygon(polygon);
    path.closeSubpath();
    return path;
}

std::optional<QLineF> screenLine(const Camera& camera, Vec2 from, Vec2 to) {
    for (const HalfPlane& side : sidesOf(camera.visible(clipMargin))) {
        if (!side.keeps(from) && !side.keeps(to)) {
            return std::nullopt;
        }
        if (!side.keeps(from)) {
            from = side.crossing(from, to);
        } else if (!side.keeps(to)) {
            to = side.crossing(from, to);
        }
    }
    return QLineF(camera.toScreen(from), camera.toScreen(to));
}

} // namespace graze::ui
