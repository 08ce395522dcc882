#include "canvas/painting/annotations.h"

#include "canvas/painting/looks.h"
#include "canvas/painting/object_painter.h"
#include "canvas/painting/penetration.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"
#include "motions/path/path.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t mostNames = 40;
constexpr std::size_t mostKeysLinked = 2;
constexpr double leastZoomForNames = 0.5; // Farther out they would hide the level.

Box boxOf(const Level& level, int object) {
    return level.objects().hullOf(object).bounds().movedBy(level.scene().objects[object].shape.at);
}

void paintRoute(QPainter& painter, const Camera& camera, const Path& path, Vec2 start) {
    Outline way{{Vec2{}}};
    way.points.insert(way.points.end(), path.points.begin(), path.points.end());
    way.points.insert(way.points.end(), path.loop ? 1 : 0, Vec2{});
    const QColor color = withAlpha(Theme::current().solidEdge, 190);
    painter.strokePath(screenPath(camera, way, start), QPen(color, 1, Qt::DashLine));
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    for (const Vec2 point : way.points) {
        if (camera.visible().contains(Box::at(start + point))) {
            painter.drawEllipse(camera.toScreen(start + point), 2.5, 2.5);
        }
    }
}

void paintLink(QPainter& painter, const Camera& camera, const Box& source, const Box& target, QRgb rgb) {
    const auto sideOf = [](const Box& box, Vec2 towards) {
        return Vec2{std::clamp(towards.x, box.min.x, box.max.x), box.centre().y};
    };
    const Vec2 to = sideOf(target, source.centre());
    const Vec2 from = sideOf(source, to);
    if (const std::optional<QLineF> line = screenLine(camera, from, to)) {
        const QColor color = withAlpha(QColor(rgb), 210);
        painter.setPen(QPen(color, 1.5, Qt::DotLine));
        painter.drawLine(*line);
        paintArrow(painter, line->p2() - toQt(unit(to - from) * 9), line->p2(), color, 1.5);
    }
}

} // namespace

void paintRoutes(QPainter& painter, const Camera& camera, const Level& level) {
    for (const int body : level.groups().kinematic) {
        const Object& object = *level.bodies()[body].source;
        if (const auto* path = object.motion.ifIs<Path>(); path != nullptr && object.visible) {
            paintRoute(painter, camera, *path, boxOf(level, level.bodies()[body].object).centre());
        }
    }
}

void paintLinks(QPainter& painter, const Camera& camera, const Level& level, const Frame* frame) {
    if (level.doors().empty() && !level.hasMechanics()) {
        return;
    }
    const Scene& scene = level.scene();
    const auto link = [&](int from, int to, QRgb color) {
        if (scene.objects[from].visible && (frame == nullptr || (!frame->isGone(from) && !frame->isGone(to)))) {
            paintLink(painter, camera, boundsOf(shapeInFrame(scene, frame, from)),
                      boundsOf(shapeInFrame(scene, frame, to)), color);
        }
    };
    std::map<std::string_view, std::vector<int>> pickups;
    std::vector<std::pair<int, std::string_view>> needs;
    level.objects().forActors([&](int index, const Object& object) {
        std::ranges::for_each(level.doorsOpenedBy(index),
                              [&](int door) { link(index, level.doors()[door], switchGold); });
        std::ranges::for_each(object.needs, [&](const auto& need) { needs.emplace_back(index, need.first); });
        if (!object.surface.pickup.empty()) {
            pickups[object.surface.pickup].push_back(index);
        }
    });
    for (const auto& [portal, end] : level.portals()) {
        link(portal, end, portalPurple);
    }
    for (const auto& [door, name] : needs) { // Lines from a level's coins would be a web.
        if (const std::vector<int>& keys = pickups[name]; keys.size() <= mostKeysLinked) {
            std::ranges::for_each(keys, [&, to = door](int key) { link(key, to, switchGold); });
        }
    }
}

void addMarkerNames(const QPainter& painter, Labels& labels, const Camera& camera, const Level& level) {
    std::vector<int> markers;
    level.objects().forStill(camera.visible(), [&](int index, const Object& object, const Hull&) {
        if (object.isMarker() && object.visible) {
            markers.push_back(index);
        }
    });
    std::ranges::sort(markers);
    for (const int index :
         markers.size() <= mostNames && camera.zoom >= leastZoomForNames ? markers : std::vector<int>()) {
        const QRectF area = camera.clippedToScreen(boxOf(level, index).grown(4 / camera.zoom));
        const QString name =
            painter.fontMetrics().elidedText(labels.worded(toQt(level.scene().objects[index].id)), Qt::ElideLeft, 360);
        labels.addSign(name, {area.center().x(), area.top()}, Theme::current().muted);
    }
}

} // namespace graze::ui
