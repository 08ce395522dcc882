#include "canvas/object_painter.h"

#include "canvas/raster.h"
#include "canvas/screen_shapes.h"
#include "common/theme.h"
#include "geometry/trig.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t crowd = 200;   // things from which drawing is simplified
constexpr std::size_t throng = 2000; // still objects from which small ones are not smoothed
constexpr double largestPlain = 32;  // screen px
constexpr double largestStamp = 96;  // screen px
constexpr std::size_t mostStamps = 2000;
constexpr double stampMargin = 0.5; // screen px for the outline

void paintShape(QPainter& painter, const Camera& camera, const Shape& shape, const Look& look) {
    const bool line = shape.kind == ShapeKind::Polyline;
    painter.setPen(
        QPen(look.edge, line ? 2 : 1, look.dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(line ? QBrush() : look.fill);
    painter.drawPath(screenPath(camera, shape));
}

void paintGone(QPainter& painter, const Camera& camera, const Shape& shape, const Look& look) {
    paintShape(painter, camera, shape, {Qt::transparent, withAlpha(look.edge, 110), true});
}

bool isPlain(const Object& object) {
    const Shape& shape = object.shape;
    return !object.isMarker() &&
           (shape.kind == ShapeKind::Circle || (shape.kind == ShapeKind::Rect && shape.angle == 0));
}

void paintPlainly(QPainter& painter, const QRectF& box, ShapeKind kind, const Look& look) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(look.edge, 0));
    painter.setBrush(look.fill);
    kind == ShapeKind::Circle ? painter.drawEllipse(box.toRect()) : painter.drawRect(box.toRect());
    painter.setRenderHint(QPainter::Antialiasing);
}

/// A spoke shows that a runner rolls.
void paintSpoke(QPainter& painter, const Camera& camera, const Shape& shape, const Look& look) {
    painter.setPen(QPen(look.fill.darker(170), 2, Qt::SolidLine, Qt::RoundCap));
    if (const auto line = screenLine(camera, shape.at, shape.at + direction(shape.angle) * (shape.radius * 0.85))) {
        painter.drawLine(*line);
    }
}

void paintBody(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame, const Body& body,
               std::span<const Flinch> flinches) {
    Shape shape = shapeInFrame(level.scene(), frame, body.object);
    Look look = lookOf(*body.source, body.door >= 0);
    if (frame != nullptr && frame->isGone(body.object)) {
        paintGone(painter, camera, shape, look);
        return;
    }
    if (const auto flinch = std::ranges::find(flinches, body.object, &Flinch::object); flinch != flinches.end()) {
        shape.at = shape.at + flinch->shake;
        look = {QColor(hitTint), QColor(hitTint).darker(125)};
    }
    paintShape(painter, camera, shape, look);
    if (body.motion == MotionKind::Orbit) {
        paintSpoke(painter, camera, shape, look);
    }
    if (const std::optional<Rect>& hurtbox = body.source->hurtbox) {
        painter.setPen(QPen(QColor(hazardOrange).lighter(130), 1.5, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(camera.clippedToScreen(hurtbox->box().movedBy(shape.at)));
    }
}

/// However it is turned.
bool isFarFrom(const Box& view, const Body& body, Vec2 at) {
    const Box box = body.hull->bounds();
    return !view.meets(Box::at(at).grown(length(box.min) + length(box.size())));
}

QImage stampOf(const Body& body, const Look& look, double zoom, double pixelRatio) {
    const Box box = body.boundsAt(body.source->shape.at);
    const Vec2 size = box.size() * zoom + Vec2{2 * stampMargin, 2 * stampMargin};
    QImage stamp(static_cast<int>(std::ceil(size.x * pixelRatio)), static_cast<int>(std::ceil(size.y * pixelRatio)),
                 QImage::Format_ARGB32_Premultiplied);
    stamp.setDevicePixelRatio(pixelRatio);
    stamp.fill(Qt::transparent);
    QPainter painter(&stamp);
    painter.setRenderHint(QPainter::Antialiasing);
    paintShape(painter, {box.centre(), zoom, size}, body.source->shape, look);
    return stamp;
}

} // namespace

Shape shapeInFrame(const Scene& scene, const Frame* frame, int object) {
    Shape shape = scene.objects[object].shape;
    if (const BodyFrame* body = frame != nullptr ? frame->body(object) : nullptr) {
        shape.at = body->at;
        shape.angle = body->angle;
    }
    return shape;
}

void paintStillObjects(QPainter& painter, const Camera& camera, const Level& level, std::span<const int> gone) {
    std::vector<std::tuple<int, const Object*, const Hull*>> inView;
    level.objects().forStill(camera.visible(8), [&](int index, const Object& object, const Hull& hull) {
        if (object.visible) {
            inView.emplace_back(index, &object, &hull);
        }
    });
    std::ranges::sort(inView);
    for (const auto& [index, object, hull] : inView) {
        const Look look = lookOf(*object, level.doorOf(index) >= 0);
        const QRectF rect = camera.toScreen(hull->bounds().movedBy(object->shape.at));
        if (std::ranges::binary_search(gone, index)) {
            paintGone(painter, camera, object->shape, look);
        } else if (inView.size() > crowd && std::max(rect.width(), rect.height()) < 4) {
            painter.fillRect(rect.toAlignedRect(), look.edge);
        } else if (inView.size() > throng && std::max(rect.width(), rect.height()) < largestPlain && isPlain(*object)) {
            paintPlainly(painter, rect, object->shape.kind, look);
        } else {
            paintShape(painter, camera, object->shape, look);
        }
    }
}

void BodyPainter::prepareStamps(const Level& level, double zoom, double pixelRatio) {
    m_stamps.clear();
    std::map<std::tuple<ShapeKind, double, double, QRgb, bool>, int> known;
    for (const Body& body : level.bodies()) {
        const Vec2 size = body.hull->bounds().size();
        int stamp = -1;
        if (body.motion == MotionKind::Bounce && body.source->shape.angle == 0 && body.door < 0 &&
            std::max(size.x, size.y) * zoom <= largestStamp && known.size() < mostStamps) {
            const Look look = lookOf(*body.source, false);
            const auto [entry, added] =
                known.try_emplace({body.source->shape.kind, size.x, size.y, look.fill.rgba(), look.dashed},
                                  static_cast<int>(known.size()));
            if (added) {
                m_stamps.push_back(stampOf(body, look, zoom, pixelRatio));
            }
            stamp = entry->second;
        }
        m_ways.push_back(
            {body.source->visible, stamp, body.hull->bounds().min - Vec2{stampMargin, stampMargin} / zoom});
    }
}

void BodyPainter::paint(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame,
                        std::span<const Flinch> flinches) {
    const std::span<const Body> bodies = level.bodies();
    if (bodies.size() > crowd && m_ways.empty()) {
        prepareStamps(level, camera.zoom, painter.device()->devicePixelRatio());
    }
    Raster raster(painter);
    const Box view = camera.visible(largestStamp + 2 * stampMargin);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Way way = m_ways.empty() ? Way{bodies[i].source->visible, -1, {}} : m_ways[i];
        const Vec2 at = frame != nullptr ? frame->bodies[i].at : bodies[i].source->shape.at;
        if (!way.visible) {
            continue;
        }
        if (way.stamp < 0 && (bodies[i].motion != MotionKind::Bounce || !isFarFrom(view, bodies[i], at))) {
            paintBody(painter, camera, level, frame, bodies[i], flinches);
        } else if (const Vec2 corner = at + way.corner; way.stamp >= 0 && view.contains(Box::at(corner))) {
            raster.stamp(camera.toScreen(corner), m_stamps[way.stamp]);
        }
    }
}

} // namespace graze::ui
