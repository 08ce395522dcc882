#include "canvas/painting/penetration.h"

#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"

#include <QObject>
#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t mostChecked = 30;  // objects
constexpr std::size_t mostHatched = 400; // overlaps of one object

bool overlapsAnyPiece(const Placed& shape, const Placed& other) {
    bool found = false;
    shape.forPieces(other.bounds(), [&](const Convex& piece) { found = found || overlaps(piece, other); });
    return found;
}

std::vector<Obstacle> solidsUnder(const Level& level, const Placed& shape, const Box& region, int object,
                                  std::span<const int> except) {
    std::vector<Obstacle> found;
    const auto offer = [&](const Obstacle& other) {
        const bool excepted = other.thing.isObject() && std::ranges::binary_search(except, other.thing.index);
        if (found.size() < mostHatched && other.surface->solid && !excepted &&
            !level.tags().keepsApart(object, other.thing) && overlapsAnyPiece(shape, other.shape)) {
            found.push_back(other);
        }
    };
    level.forStill(region, offer);
    for (const Body& body : level.bodies()) {
        if (body.solid) {
            offer({Thing::object(body.object), {body.hull, body.source->shape.at}, &body.source->surface});
        }
    }
    return found;
}

} // namespace

QPainterPath cellPath(const Camera& camera, const Level& level, const Thing& cell) {
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    for (const Outline& outline : level.tilesOf(cell.index)[cell.glyph].outlines) {
        path.addPath(screenPath(camera, outline, level.scene().layers[cell.index].placeOf(cell.cell)));
    }
    return path;
}

void paintOverlap(QPainter& painter, const QPainterPath& a, const QPainterPath& b) {
    constexpr double spacing = 6; // screen px
    const QColor& color = Theme::current().emphasis;
    const QRectF area = a.boundingRect() & b.boundingRect();
    painter.save();
    painter.setClipPath(b);
    painter.setClipPath(a, Qt::IntersectClip);
    painter.fillRect(area, withAlpha(color, 45));
    painter.setPen(QPen(color, 1.2));
    for (int i = 0; i * spacing < area.width() + area.height(); ++i) {
        const double x = area.left() + i * spacing;
        painter.drawLine(QPointF(x, area.top()), QPointF(x - area.height(), area.bottom()));
    }
    painter.restore();
}

Box offsetBox(const Box& a, const Box& b) {
    const Vec2 from{a.centre().x <= b.centre().x ? b.min.x : a.min.x, a.centre().y <= b.centre().y ? b.min.y : a.min.y};
    return {from, from + penetrationOffsets(a, b)};
}

QString offsetText(double px) {
    return px > 0 && px < 0.01 ? shown(px) : QString::number(px, 'f', 2);
}

void paintArrow(QPainter& painter, QPointF from, QPointF to, const QColor& color, double width) {
    const Vec2 way = unit(toVec(to - from));
    const double head = std::min(4 + 3 * width, length(toVec(to - from)));
    const QPointF neck = to - toQt(way * head);
    const QPointF barb = toQt(perpendicular(way) * (head / 2));
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(from, neck);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawConvexPolygon(QPolygonF({to, neck + barb, neck - barb}));
}

void paintOverlapsOf(QPainter& painter, Labels& labels, const Camera& camera, const Level& level,
                     std::span<const int> objects) {
    const Scene& scene = level.scene();
    for (const int index : objects.first(std::min(objects.size(), mostChecked))) {
        const Object& object = scene.objects[index];
        const Placed own{&level.objects().hullOf(index), object.shape.at};
        const std::vector<Obstacle> solids =
            object.isMarker() ? std::vector<Obstacle>()
                              : solidsUnder(level, own, own.bounds().clippedTo(camera.visible()), index, objects);
        QPainterPath under;
        under.setFillRule(Qt::WindingFill);
        Box cells; // Cells are measured as the wall that they make.
        Box deepest;
        const auto depthIn = [&](const Box& box) {
            const Vec2 offsets = penetrationOffsets(own.bounds(), box);
            return box.empty() ? 0 : std::min(offsets.x, offsets.y);
        };
        for (const Obstacle& solid : solids) {
            const Box box = solid.thing.isEdge() ? solid.shape.bounds().clippedTo(own.bounds()) : solid.shape.bounds();
            if (solid.thing.isEdge()) {
                under.addRect(camera.clippedToScreen(box));
            } else {
                under.addPath(solid.thing.isCell() ? cellPath(camera, level, solid.thing)
                                                   : screenPath(camera, scene.objects[solid.thing.index].shape));
            }
            cells = solid.thing.isCell() ? cells.joined(box) : cells;
            deepest = !solid.thing.isCell() && depthIn(box) > depthIn(deepest) ? box : deepest;
        }
        if (solids.empty()) {
            continue;
        }
        paintOverlap(painter, screenPath(camera, object.shape), under);
        const Vec2 offsets = penetrationOffsets(own.bounds(), depthIn(cells) > depthIn(deepest) ? cells : deepest);
        const QRectF area = camera.clippedToScreen(own.bounds());
        const Theme& theme = Theme::current();
        const bool across = offsets.x < offsets.y;
        labels.keepClear(area);
        labels.add(QObject::tr("x %1").arg(offsetText(offsets.x)), {area.center().x(), area.bottom() + 4}, {0, 1},
                   across ? theme.emphasis : theme.ink, across);
        labels.add(QObject::tr("y %1").arg(offsetText(offsets.y)), {area.right() + 4, area.center().y()}, {1, 0},
                   across ? theme.ink : theme.emphasis, !across);
    }
}

} // namespace graze::ui
