#include "canvas/painting/object_painter.h"

#include "canvas/painting/emblems.h"
#include "canvas/painting/raster.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"
#include "geometry/assert.h"
#include "geometry/trig.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t crowd = 200;         // things from which drawing is simplified
constexpr std::size_t mostSmoothed = 2000; // still objects in view; past it, small ones are not antialiased
constexpr double largestPlain = 32;        // screen px
constexpr double largestSprite = 96;       // screen px
constexpr std::size_t mostSprites = 2000;
constexpr double spriteMargin = 0.5; // screen px for the outline

void paintShape(QPainter& painter, const Camera& camera, const Shape& shape, const Look& look) {
    const bool line = shape.kind == ShapeKind::Polyline;
    painter.setPen(
        QPen(look.edge, line ? 2 : 1, look.dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(line ? QBrush() : look.fill);
    painter.drawPath(screenPath(camera, shape));
}

void paintObject(QPainter& painter, const Camera& camera, const Object& object, const Shape& shape, const Look& look) {
    paintShape(painter, camera, shape, look);
    if (const Emblem emblem = emblemOf(object); emblem != Emblem::None) {
        paintEmblem(painter, emblem, object.surface, look.ink(), camera.toScreen(boundsOf(shape)));
    }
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
    paintObject(painter, camera, *body.source, shape, look);
    if (body.motion == MotionKind::Orbit) {
        paintSpoke(painter, camera, shape, look);
    }
    if (const std::optional<Rect>& hurtbox = body.source->hurtbox) {
        painter.setPen(QPen(QColor(hazardOrange).lighter(130), 1.5, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(camera.clippedToScreen(hurtbox->box().movedBy(shape.at)));
    }
}

QImage spriteOf(const Body& body, const Look& look, double zoom, double pixelRatio) {
    const Box box = body.boundsAt(body.source->shape.at);
    const Vec2 size = box.size() * zoom + Vec2{2 * spriteMargin, 2 * spriteMargin};
    QImage sprite(static_cast<int>(std::ceil(size.x * pixelRatio)), static_cast<int>(std::ceil(size.y * pixelRatio)),
                  QImage::Format_ARGB32_Premultiplied);
    sprite.setDevicePixelRatio(pixelRatio);
    sprite.fill(Qt::transparent);
    QPainter painter(&sprite);
    painter.setRenderHint(QPainter::Antialiasing);
    paintShape(painter, {box.centre(), zoom, size}, body.source->shape, look);
    return sprite;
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

bool isFarFrom(const Box& region, const Body& body, Vec2 at) {
    const Box& box = body.box;
    const double reach = std::max(-box.min.x, box.max.x) + std::max(-box.min.y, box.max.y); // at least the radius
    return !region.meets(Box::at(at).grown(reach));
}

void paintInkOutlines(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame) {
    const Box view = camera.visible(8);
    std::vector<int> inView;
    level.objects().forStill(view, [&](int index, const Object&, const Hull&) { inView.push_back(index); });
    for (const Body& body : level.bodies()) {
        if (boundsOf(shapeInFrame(level.scene(), frame, body.object)).meets(view)) {
            inView.push_back(body.object);
        }
    }
    for (const int index : std::span(inView).first(inView.size() <= mostSmoothed ? inView.size() : 0)) {
        const Object& object = level.scene().objects[index];
        if (object.visible && !object.isMarker() && (frame == nullptr || !frame->isGone(index))) {
            const QPainterPath path = screenPath(camera, shapeInFrame(level.scene(), frame, index));
            painter.strokePath(path, QPen(Theme::current().canvas, 3.5));
            painter.strokePath(path, QPen(Theme::current().ink, 1.5));
        }
    }
}

void paintStillObjects(QPainter& painter, const Camera& camera, const Level& level, const IndexSet& gone) {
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
        if (gone.contains(index)) {
            paintGone(painter, camera, object->shape, look);
        } else if (inView.size() > crowd && std::max(rect.width(), rect.height()) < 4) {
            painter.fillRect(rect.toAlignedRect(), look.edge);
        } else if (inView.size() > mostSmoothed && std::max(rect.width(), rect.height()) < largestPlain &&
                   isPlain(*object)) {
            paintPlainly(painter, rect, object->shape.kind, look);
        } else {
            paintObject(painter, camera, *object, object->shape, look);
        }
    }
}

void BodyPainter::prepareSprites(const Level& level, double zoom, double pixelRatio) {
    m_sprites.clear();
    std::map<std::tuple<ShapeKind, double, double, QRgb, bool>, int> known;
    for (const Body& body : level.bodies()) {
        const Vec2 size = body.box.size();
        int sprite = -1;
        if (isBouncer(body.motion) && body.source->shape.angle == 0 && body.door < 0 &&
            std::max(size.x, size.y) * zoom <= largestSprite && known.size() < mostSprites) {
            const Look look = lookOf(*body.source, false);
            const auto [entry, added] =
                known.try_emplace({body.source->shape.kind, size.x, size.y, look.fill.rgba(), look.dashed},
                                  static_cast<int>(known.size()));
            if (added) {
                m_sprites.push_back(spriteOf(body, look, zoom, pixelRatio));
            }
            sprite = entry->second;
        }
        m_instances.push_back({body.source->visible, sprite, body.box.min - Vec2{spriteMargin, spriteMargin} / zoom});
    }
}

void BodyPainter::paint(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame,
                        std::span<const Flinch> flinches) {
    const std::span<const Body> bodies = level.bodies();
    if (bodies.size() > crowd && m_instances.empty()) {
        prepareSprites(level, camera.zoom, painter.device()->devicePixelRatio());
    }
    GRAZE_ASSERT(m_instances.empty() || m_instances.size() == bodies.size());
    GRAZE_ASSERT(frame == nullptr || frame->bodies.size() == bodies.size());
    Raster raster(painter);
    const Box view = camera.visible(largestSprite + 2 * spriteMargin);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Instance instance = m_instances.empty() ? Instance{bodies[i].source->visible, -1, {}} : m_instances[i];
        const Vec2 at = frame != nullptr ? frame->bodies[i].at : bodies[i].source->shape.at;
        if (!instance.visible) {
            continue;
        }
        if (instance.sprite < 0 && (!isBouncer(bodies[i].motion) || !isFarFrom(view, bodies[i], at))) {
            paintBody(painter, camera, level, frame, bodies[i], flinches);
        } else if (const Vec2 corner = at + instance.corner; instance.sprite >= 0 && view.contains(Box::at(corner))) {
            raster.blit(camera.toScreen(corner), m_sprites[instance.sprite]);
        }
    }
}

} // namespace graze::ui
