#include "canvas/painting/annotations.h"

#include "canvas/painting/looks.h"
#include "canvas/painting/penetration.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"
#include "motions/path/path.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr std::size_t mostNames = 40;
constexpr double leastZoomForNames = 0.5; // Farther out they would hide the level.

Box boxOf(const Level& level, int object) {
    return level.objects().hullOf(object).bounds().movedBy(level.scene().objects[object].shape.at);
}

/// LDtk's ids are 36 characters that tell a reader nothing.
QString captionOf(const Object& marker) {
    constexpr qsizetype longestNumber = 16; // characters
    const QString id = toQt(marker.id);
    const qsizetype hash = id.lastIndexOf('#');
    return marker.imported && hash > 0 && id.size() - hash > longestNumber ? id.left(hash) : id;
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

void paintLink(QPainter& painter, const Camera& camera, const Box& lever, const Box& door) {
    const Vec2 from = lever.centre();
    const Vec2 to{std::clamp(from.x, door.min.x, door.max.x), door.centre().y};
    if (const std::optional<QLineF> line = screenLine(camera, from, to)) {
        const QColor color = withAlpha(QColor(switchGold), 210);
        painter.setPen(QPen(color, 1.5, Qt::DotLine));
        painter.drawLine(*line);
        paintArrow(painter, line->p2() - toQt(unit(to - from) * 9), line->p2(), color, 1.5);
    }
}

} // namespace

void paintAnnotations(QPainter& painter, const Camera& camera, const Level& level) {
    level.objects().forActors([&](int index, const Object& object) {
        if (!object.visible) {
            return;
        }
        if (const auto* path = object.motion.ifIs<Path>()) {
            paintRoute(painter, camera, *path, boxOf(level, index).centre());
        }
        for (const int door : level.doorsOpenedBy(index)) {
            paintLink(painter, camera, boxOf(level, index), boxOf(level, level.doors()[door]));
        }
    });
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
            painter.fontMetrics().elidedText(captionOf(level.scene().objects[index]), Qt::ElideRight, 360);
        labels.addSign(name, {area.center().x(), area.top()}, Theme::current().muted);
    }
}

} // namespace graze::ui
