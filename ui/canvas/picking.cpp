#include "canvas/picking.h"

#include "canvas/painting/object_painter.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"
#include "motions/path/path.h"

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

/// The visible, unlocked objects that may reach into `region`, by their boxes alone, in no order.
std::vector<int> candidatesIn(const Level& level, const Frame* frame, const Box& region) {
    std::vector<int> found;
    level.objects().forStill(region, [&](int index, const Object& object, const Hull&) {
        if (object.visible && !object.locked) {
            found.push_back(index);
        }
    });
    const std::span<const Body> bodies = level.bodies();
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Object& object = *bodies[i].source;
        const Vec2 at = frame != nullptr ? frame->bodies[i].at : object.shape.at;
        if (!isFarFrom(region, bodies[i], at) && object.visible && !object.locked) {
            found.push_back(bodies[i].object);
        }
    }
    return found;
}

bool reachesInto(const Level& level, const Frame* frame, int object, const Box& region) {
    const auto reaches = [&](const Hull& hull, Vec2 at) {
        return approach(Convex::box(region), Placed{&hull, at}, 0).apart.distance <= 0;
    };
    const Shape& placed = level.scene().objects[object].shape;
    if (level.bodyOf(object) < 0) {
        return reaches(level.objects().hullOf(object), placed.at);
    }
    const Shape shape = shapeInFrame(level.scene(), frame, object);
    return reaches(shape.angle == 0 && placed.angle == 0 ? *level.bodies()[level.bodyOf(object)].hull : Hull(shape),
                   shape.at);
}

} // namespace

std::vector<int> objectsIn(const Level& level, const Frame* frame, const Box& region) {
    std::vector<int> found = candidatesIn(level, frame, region);
    std::erase_if(found, [&](int object) { return !reachesInto(level, frame, object, region); });
    std::ranges::sort(found);
    return found;
}

std::optional<int> objectAt(const Level& level, const Frame* frame, const Camera& camera, Vec2 point) {
    constexpr double slack = 4; // screen px
    const Box around = Box::at(point).grown(slack / camera.zoom);
    std::vector<std::pair<bool, int>> topFirst; // Bodies are drawn over all that stands still.
    for (const int object : candidatesIn(level, frame, around)) {
        topFirst.emplace_back(level.bodyOf(object) >= 0, object);
    }
    std::ranges::sort(topFirst, std::greater());
    for (const Box& region : {Box::at(point), around}) {
        for (const auto& [isBody, object] : topFirst) {
            if (reachesInto(level, frame, object, region)) {
                return object;
            }
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> handleAt(std::span<const Handle> handles, const Document& document, const Camera& camera,
                                    Vec2 point) {
    double least = Handle::reach / camera.zoom;
    // On a small object the handles would leave nowhere to take hold of it, so its middle competes with them.
    if (!handles.empty() && !document.selection().objects.empty()) {
        least = std::min(least, length(boxRound(document.scene(), document.selection().objects).centre() - point));
    }
    std::optional<std::size_t> nearest;
    for (std::size_t index = 0; index < handles.size(); ++index) {
        const Handle& handle = handles[index];
        if (const double distance = length(handle.at + handle.aside / camera.zoom - point); distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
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
        if (const auto* way = document.scene().objects[index].motion.ifIs<Path>();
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
