#include "canvas/picking.h"

#include "canvas/object_painter.h"
#include "canvas/screen_shapes.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {

namespace {

constexpr std::size_t mostOutlined = 2000; // selected objects

/// Boxes take a twentieth of the time of true outlines.
void paintSelectedCrowd(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame,
                        std::span<const int> selected) {
    std::vector<QRectF> boxes;
    for (const int index : selected) {
        const BodyFrame* body = frame != nullptr ? frame->body(index) : nullptr;
        const Vec2 at = body != nullptr ? body->at : level.scene().objects[index].shape.at;
        if (const QRectF box = camera.clippedToScreen(level.objects().hullOf(index).bounds().movedBy(at));
            !box.isNull()) {
            boxes.push_back(box);
        }
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(QPen(Theme::current().ink, 0));
    painter.setBrush(Qt::NoBrush);
    painter.drawRects(boxes.data(), static_cast<int>(boxes.size()));
    painter.restore();
}

} // namespace

std::vector<int> objectsIn(const Level& level, const Frame* frame, const Box& region) {
    std::vector<int> found;
    const auto offer = [&](int index, const Object& object, const Placed& shape) {
        if (object.visible && !object.locked && approach(Convex::box(region), shape, 0).apart.distance <= 0) {
            found.push_back(index);
        }
    };
    level.objects().forStill(region, [&](int index, const Object& object, const Hull& hull) {
        offer(index, object, {&hull, object.shape.at});
    });
    for (const Body& body : level.bodies()) {
        const Shape shape = shapeInFrame(level.scene(), frame, body.object);
        const Hull hull = shape.angle == 0 && body.source->shape.angle == 0 ? *body.hull : Hull(shape);
        offer(body.object, *body.source, {&hull, shape.at});
    }
    std::ranges::sort(found);
    return found;
}

std::optional<int> objectAt(const Level& level, const Frame* frame, const Camera& camera, Vec2 point) {
    for (const double slack : {0.0, 4.0}) { // screen px
        std::vector<int> found = objectsIn(level, frame, Box::at(point).grown(slack / camera.zoom));
        // Bodies are drawn over all that stands still.
        std::ranges::stable_partition(found, [&](int index) { return level.bodyOf(index) < 0; });
        if (!found.empty()) {
            return found.back();
        }
    }
    return std::nullopt;
}

Box boxRound(const Scene& scene, std::span<const int> objects) {
    Box box;
    for (const int index : objects) {
        box = box.joined(boundsOf(scene.objects[index].shape));
    }
    return box;
}

void paintSelection(QPainter& painter, const Camera& camera, const Document& document, const Frame* frame) {
    const Theme& theme = Theme::current();
    const std::vector<int>& selected = document.selection().objects;
    if (const Selection& selection = document.selection(); selection.hasCells()) {
        painter.setPen(QPen(theme.accent, 1.5, Qt::DashLine));
        painter.setBrush(withAlpha(theme.accent, 50));
        painter.drawRect(camera.clippedToScreen(document.scene().layers[selection.layer].boxOf(selection.cells)));
    }
    if (selected.size() > mostOutlined) {
        paintSelectedCrowd(painter, camera, *document.level(), frame, selected);
        return;
    }
    const bool few = selected.size() < 500; // Wide pens are slow.
    for (const int index : selected) {
        const Shape shape = shapeInFrame(document.scene(), frame, index);
        const QPainterPath path = screenPath(camera, shape);
        if (const auto* way = std::get_if<Path>(&document.scene().objects[index].motion);
            way != nullptr && few && frame == nullptr) {
            for (const Vec2 point : way->points) {
                painter.strokePath(screenPath(camera, outlineOf(shape), shape.at + point),
                                   QPen(theme.accent, 1, Qt::DashLine));
            }
        }
        if (few) {
            painter.strokePath(path, QPen(withAlpha(theme.accent, 150), 4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        }
        painter.strokePath(path, QPen(theme.ink, 1));
    }
}

} // namespace graze::ui
