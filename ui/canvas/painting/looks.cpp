#include "canvas/painting/looks.h"

#include "canvas/painting/emblems.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr QRgb bouncerViolet = 0xa78bfa;
constexpr QRgb goalGreen = 0x4cc37a;
constexpr QRgb liftTeal = 0x4f9a9a;
constexpr QRgb waterBlue = 0x2f7fd0;
constexpr QRgb iceBlue = 0x7cc8e4;
constexpr QRgb woodBrown = 0xa88d5a;

/// Invalid if there is none. Pure red is kept for active segments, so it is toned down.
QColor ownColor(const std::string& text) {
    const QColor color = text.empty() ? QColor() : QColor::fromString(toQt(text));
    return color.isValid() && color.rgb() == activeRed ? QColor(0xe0, 0x28, 0x28) : color;
}

/// Invalid for a plain wall.
QColor roleColor(const Surface& surface) {
    if (surface.deadly || surface.damage > 0) {
        return hazardOrange;
    }
    if (surface.goal) {
        return goalGreen;
    }
    if (surface.hasMechanics()) {
        return colorOf(emblemOf(surface));
    }
    if (surface.oneWay || surface.climbable) {
        return woodBrown;
    }
    if (surface.speedFactor != 1) {
        return waterBlue;
    }
    return surface.friction != 1 ? QColor(iceBlue) : QColor();
}

Look lookIn(const QColor& color, int alpha) {
    const Theme& theme = Theme::current();
    if (!color.isValid()) {
        return {withAlpha(theme.solid, alpha), theme.solidEdge};
    }
    const QColor edge = color.lighter(theme.edgeLightness);
    return {withAlpha(color, alpha), edge.rgb() == activeRed ? color : edge};
}

int alphaOf(const Surface& surface) {
    if (surface.solid) {
        return surface.oneWay ? 70 : 255;
    }
    return surface.deadly ? 200 : 80;
}

} // namespace

Look lookOf(const Object& object, bool isDoor) {
    const MotionKind motion = kindOf(object.motion);
    QColor color = ownColor(object.color);
    color = color.isValid() ? color : roleColor(object.surface);
    color = color.isValid() ? color : colorOf(emblemOf(object));
    if (!color.isValid() && isMover(motion)) {
        color = isPlayer(motion) ? playerBlue : bouncerViolet;
    }
    if (!color.isValid() && (isDoor || !object.opens.empty())) {
        color = switchGold;
    }
    color = !color.isValid() && isKinematic(motion) ? QColor(liftTeal) : color;
    Look look = lookIn(color, object.isMarker() ? 25 : std::max(alphaOf(object.surface), isMover(motion) ? 140 : 0));
    look.dashed = object.isMarker() && object.shape.kind != ShapeKind::Point;
    return look;
}

Look lookOf(const TileType& type) {
    const QColor color = ownColor(type.color);
    const bool onlyPattern = hasPattern(type) && (type.surface.damage > 0 || type.surface.climbable);
    return lookIn(color.isValid() ? color : roleColor(type.surface), onlyPattern ? 40 : alphaOf(type.surface));
}

bool hasPattern(const TileType& type) {
    const Surface& surface = type.surface;
    return surface.hasMechanics() ||
           (type.polygons.empty() && (surface.oneWay || surface.climbable || surface.damage > 0 ||
                                      surface.speedFactor != 1 || surface.friction != 1));
}

void paintPattern(QPainter& painter, const TileType& type, const QColor& color, const QRectF& cell) {
    const auto at = [&](double x, double y) { return cell.topLeft() + QPointF(x * cell.width(), y * cell.height()); };
    const auto stroke = [&](std::initializer_list<QPointF> points) {
        painter.drawPolyline(points.begin(), static_cast<int>(points.size()));
    };
    const Surface& surface = type.surface;
    painter.setPen(QPen(withAlpha(color, surface.climbable ? 230 : 140), std::max(1.0, cell.width() / 22)));
    if (surface.hasMechanics()) {
        paintEmblem(painter, emblemOf(surface), surface, lookOf(type).ink(), cell);
    } else if (surface.oneWay) {
        painter.fillRect(QRectF(at(0, 0), at(1, 0.22)), color);
    } else if (surface.climbable) {
        stroke({at(0.22, 0), at(0.22, 1)});
        stroke({at(0.78, 0), at(0.78, 1)});
        stroke({at(0.22, 0.25), at(0.78, 0.25)});
        stroke({at(0.22, 0.75), at(0.78, 0.75)});
    } else if (surface.damage > 0) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(color, 210));
        for (const auto& [x, y] : {std::pair(0.28, 0.44), {0.72, 0.44}, {0.28, 0.88}, {0.72, 0.88}}) {
            painter.drawConvexPolygon(QPolygonF({at(x - 0.14, y), at(x, y - 0.32), at(x + 0.14, y)}));
        }
    } else if (surface.speedFactor != 1) {
        stroke({at(0.2, 0.55), at(0.35, 0.45), at(0.5, 0.55), at(0.65, 0.45), at(0.8, 0.55)});
    } else {
        painter.setPen(
            QPen(surface.solid ? QColor(255, 255, 255, 170) : withAlpha(color, 140), painter.pen().widthF()));
        stroke({at(0.22, 0.55), at(0.55, 0.22)});
        stroke({at(0.45, 0.72), at(0.72, 0.45)});
    }
}

} // namespace graze::ui
