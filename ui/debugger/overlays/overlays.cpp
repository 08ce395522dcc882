#include "debugger/overlays/overlays.h"

#include "analysis/placing.h"
#include "canvas/painting/penetration.h"
#include "canvas/painting/raster.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t fewBodies = 4;    // up to which all are labelled
constexpr std::size_t mostArrows = 200; // in view; more are bare lines
constexpr std::size_t mostLabelledMarks = 16;
constexpr int longestLabel = 60; // letters

/// The bodies that are in view, each with its box on screen.
std::vector<std::pair<const BodyFrame*, QRectF>> bodiesInView(const OverlayContext& view, bool playersOnly) {
    std::vector<std::pair<const BodyFrame*, QRectF>> found;
    const Box visible = view.camera.visible();
    const Box nearby = view.camera.visible(32);
    found.reserve(playersOnly ? 0 : view.frame.bodies.size());
    for (const BodyFrame& body : view.frame.bodies) {
        const Box box = body.health || !playersOnly ? boxOf(view.level, view.frame, body) : Box{};
        if (box.meets(visible) && !view.frame.isGone(body.object)) {
            found.emplace_back(&body, view.camera.toScreen(box.clippedTo(nearby)));
        }
    }
    return found;
}

/// px from a contact to a segment that it may have been made on, and infinite for any other.
double misfitOf(const Contact& contact, const ActiveSegment& segment) {
    constexpr double mostAlong = 0.7; // the cosine of the angle between the edge and the normal
    if (segment.thing != contact.b || segment.round) {
        return segment.thing == contact.b ? 0 : infinity;
    }
    return std::abs(dot(unit(segment.to - segment.from), contact.normal)) < mostAlong
               ? length(closestOnSegment(contact.point, segment.from, segment.to) - contact.point)
               : infinity;
}

} // namespace

void paintGap(const OverlayContext& view, Vec2 from, Vec2 to, bool labelled) {
    const QColor color = legible(passGreen);
    const std::optional<QLineF> line = screenLine(view.camera, from, to);
    if (!line) {
        return;
    }
    view.painter.setPen(QPen(color, 1.5));
    view.painter.setBrush(color);
    view.painter.drawLine(*line);
    view.painter.drawEllipse(line->p1(), 3, 3);
    view.painter.drawEllipse(line->p2(), 3, 3);
    if (labelled && length(to - from) > touchTolerance) {
        view.labels.add(QObject::tr("%1 px").arg(shown(length(to - from))), line->center(),
                        toQt(perpendicular(unit(to - from))), color);
    }
}

void paintActiveSegments(const OverlayContext& view, const Detail& detail, const Contact* stressed) {
    const double bold = view.camera.zoom < 1.5 ? 3 : 4; // screen px
    const auto misfit = [stressed](const ActiveSegment& own) {
        return stressed != nullptr ? misfitOf(*stressed, own) : 0;
    };
    const double least = detail.active.empty() ? 0 : misfit(std::ranges::min(detail.active, {}, misfit));
    for (const ActiveSegment& segment : detail.active) {
        const bool isBold = misfit(segment) <= least;
        const QPen pen(QColor(activeRed), isBold ? bold : 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
        view.painter.setPen(pen);
        if (segment.round) {
            view.painter.strokePath(screenPath(view.camera, collidingShape(view.frame, segment.thing.index)), pen);
        } else if (const std::optional<QLineF> line = screenLine(view.camera, segment.from, segment.to)) {
            view.painter.drawLine(*line);
        }
    }
}

void paintTestedCells(const OverlayContext& view, const Detail& detail) {
    const QColor& accent = Theme::current().accent;
    view.painter.setPen(QPen(withAlpha(accent, 170), 1));
    view.painter.setBrush(withAlpha(accent, 45));
    for (const Thing& thing : detail.testedCells) {
        const Layer& layer = view.frame.scene->layers[thing.index];
        view.painter.drawRect(view.camera.clippedToScreen(layer.boxOf({thing.cell, thing.cell})));
    }
}

void paintNearMisses(const OverlayContext& view, const Detail& detail) {
    for (const NearMiss& miss : detail.nearMisses) {
        paintGap(view, miss.point, miss.point + miss.normal * miss.distance,
                 detail.nearMisses.size() <= fewBodies || view.selection.contains(miss.body));
    }
}

void paintMarks(const OverlayContext& view) {
    if (!view.frame.marks.empty() && view.frame.bodies.size() <= mostLabelledMarks) {
        for (const auto& [body, rect] : bodiesInView(view, false)) {
            view.labels.keepClear(rect);
        }
    }
    for (const Mark& mark : view.frame.marks) {
        const QColor own(toQt(mark.color));
        const QColor color =
            own.isValid() && own.rgb() != activeRed ? own : (own.isValid() ? QColor(failRed) : legible(passGreen));
        const Box box = boundsOf(mark.shape);
        view.painter.setPen(QPen(color, 1.5));
        view.painter.setBrush(Qt::NoBrush);
        if (!box.meets(view.camera.visible())) {
            continue;
        }
        const QPointF middle = view.camera.clippedToScreen(box).center();
        mark.shape.kind == ShapeKind::Point ? view.painter.drawEllipse(middle, 3, 3)
                                            : view.painter.drawPath(screenPath(view.camera, mark.shape));
        if (!mark.label.empty() && view.frame.marks.size() <= mostLabelledMarks) {
            view.labels.add(toQt(mark.label).left(longestLabel), middle, {1, 0}, color);
        }
    }
}

void paintTrails(const OverlayContext& view, const RunMemory& memory) {
    view.painter.setPen(Qt::NoPen);
    const Box visible = view.camera.visible();
    for (const auto& [object, trail] : memory.trails()) {
        const BodyFrame* body = view.frame.body(object);
        const Box now = body != nullptr ? boxOf(view.level, view.frame, *body) : Box{};
        for (const auto& [tick, at] : trail) {
            const Tick age = view.frame.tick - tick;
            if (age > 0 && age < RunMemory::trailTicks && tick % 2 == 0 && visible.contains(Box::at(at)) &&
                !now.contains(Box::at(at))) {
                view.painter.setBrush(
                    withAlpha(Theme::current().accent, static_cast<int>(200 - 190 * age / RunMemory::trailTicks)));
                view.painter.drawEllipse(view.camera.toScreen(at), 2, 2);
            }
        }
    }
}

void paintVelocities(const OverlayContext& view) {
    constexpr double ticksAhead = 8;
    constexpr double longest = 160; // screen px
    const auto bodies = bodiesInView(view, false);
    const QColor& color = Theme::current().accent;
    const bool fewSelected = view.selection.objects.size() <= mostArrows;
    Raster raster(view.painter);
    const QRgb rgb = color.rgb();
    for (const auto& [body, rect] : bodies) {
        const double speed = length(body->velocity);
        if (speed == 0 || !std::isfinite(speed)) {
            continue;
        }
        const Vec2 way = body->velocity / speed;
        const QPointF from = rect.center() + toQt(way * (std::min(rect.width(), rect.height()) / 2));
        const QPointF tip = from + toQt(way * std::min(longest, speed * ticksAhead * view.camera.zoom));
        const bool selected = fewSelected && view.selection.contains(body->object);
        if (bodies.size() > mostArrows && !selected) {
            raster.line({from, tip}, rgb);
            continue;
        }
        paintArrow(view.painter, from, tip, color, 1.5);
        if (bodies.size() <= fewBodies || selected) {
            view.labels.add(shown(body->velocity), tip, toQt(way), color);
        }
    }
}

void paintMechanics(const OverlayContext& view) {
    for (const Thing& thing : view.frame.crumbling) {
        view.painter.strokePath(thingPath(view, thing, {}), QPen(legible(hazardOrange), 2, Qt::DashLine));
    }
    for (const Thing& thing : view.frame.checkpoints) {
        view.painter.fillPath(thingPath(view, thing, {}), withAlpha(QColor(checkpointTeal), 120));
    }
}

void paintHealth(const OverlayContext& view) {
    constexpr QSizeF size(30, 4); // screen px
    for (const auto& [body, rect] : bodiesInView(view, true)) {
        const double share = std::max(0.0, *body->health / view.frame.scene->objects[body->object].health);
        if (share >= 1) {
            continue; // A full bar says nothing, and would cover the contacts above the body.
        }
        const QRectF bar({rect.center().x() - size.width() / 2, rect.top() - size.height() - 6}, size);
        view.painter.fillRect(bar.adjusted(-1, -1, 1, 1), withAlpha(Theme::current().labelBack, 220));
        view.painter.fillRect(QRectF(bar.topLeft(), QSizeF(size.width() * share, size.height())),
                              QColor(share > 0.3 ? passGreen : hazardOrange));
        view.labels.keepClear(bar);
    }
}

} // namespace graze::ui
