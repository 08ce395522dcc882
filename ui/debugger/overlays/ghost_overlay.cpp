#include "canvas/painting/penetration.h"
#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "debugger/ghost_keeper.h"
#include "debugger/overlays/overlays.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr Tick reach = 900; // ticks of a way that are drawn before and after the one on show

void paintWay(const OverlayContext& view, const Way& way, const QPen& pen) {
    const Vec2 middle = boundsOf(way.shape()).centre();
    const std::span<const Way::Point> points = way.points(view.frame.tick - reach, view.frame.tick + reach);
    QPainterPath path;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const auto line =
            points[i].jumped ? std::nullopt : screenLine(view.camera, points[i - 1].at + middle, points[i].at + middle);
        if (line && line->length() > 0) {
            if (path.isEmpty() || QLineF(path.currentPosition(), line->p1()).length() > 0.01) {
                path.moveTo(line->p1());
            }
            path.lineTo(line->p2());
        }
    }
    view.painter.strokePath(path, pen);
}

/// An arrow at the edge of the view, towards a place outside it.
void pointTo(const OverlayContext& view, Vec2 place, const QColor& color, const QString& name) {
    constexpr double margin = 8; // screen px
    constexpr double arrow = 22; // screen px
    const Camera& camera = view.camera;
    const Vec2 way = unit(place - camera.centre);
    const Vec2 room = camera.screen / 2 - Vec2{margin, margin};
    const QPointF tip = toQt(camera.screen / 2 + way * std::min(room.x / std::abs(way.x), room.y / std::abs(way.y)));
    const QPointF tail = tip - toQt(way * arrow);
    paintArrow(view.painter, tail, tip, color, 2);
    view.labels.keepClear(QRectF(tail, tip).normalized());
    view.labels.add(name, tail, toQt(-way), color);
}

void paintBody(const OverlayContext& view, const Way& way, const QColor& color, const QString& name) {
    const Way::Point* point = way.pointAt(view.frame.tick);
    if (point == nullptr) {
        return;
    }
    Shape shape = way.shape();
    shape.at = point->at;
    const QPainterPath path = screenPath(view.camera, shape);
    view.painter.fillPath(path, withAlpha(color, 36));
    view.painter.strokePath(path, QPen(color, 1.5, Qt::DashLine));
    if (const Box box = boundsOf(shape); box.meets(view.camera.visible())) {
        const QRectF area = view.camera.clippedToScreen(box);
        view.labels.keepClear(area);
        view.labels.add(name, {area.center().x(), area.top()}, {0, -1}, color);
    } else {
        pointTo(view, box.centre(), color, name);
    }
}

void paintParting(const OverlayContext& view, const Ghost::Parting& parting, const QColor& color) {
    if (view.camera.visible().contains(Box::at(parting.at))) {
        const QPointF at = view.camera.toScreen(parting.at);
        view.painter.setPen(QPen(Theme::current().labelBack, 1.5));
        view.painter.setBrush(color);
        view.painter.drawEllipse(at, 4.5, 4.5);
    }
}

/// One line for each method, under the banner.
void addLegend(const OverlayContext& view, std::span<const Ghost> ghosts) {
    QPainter& painter = view.painter;
    QStringList lines;
    const bool isAlone = std::ranges::count_if(ghosts, [](const Ghost& ghost) { return !ghost.parting; }) == 1;
    const QString kept = isAlone ? Text::tr("%1 is left alone in the end") : Text::tr("%1 keeps with the rest");
    int widest = 0;
    painter.setFont(QFont());
    for (const Ghost& ghost : ghosts) {
        const QString name = toQt(keyword(ghost.method.value_or(Method::Swept)));
        lines << (ghost.parting ? Text::tr("%1 parts from the rest at tick %2").arg(name).arg(ghost.parting->tick)
                                : kept.arg(name));
        widest = std::max(widest, painter.fontMetrics().horizontalAdvance(lines.back()));
    }
    const int height = painter.fontMetrics().height() + 2;
    const QRectF area(10, 42, widest + 34, static_cast<double>(lines.size()) * height + 10);
    std::vector<QColor> colors;
    std::ranges::transform(ghosts, std::back_inserter(colors), [](const Ghost& ghost) { return colorOf(ghost); });
    view.labels.addPanel(area, [=](QPainter& top) {
        top.setFont(QFont());
        top.setPen(QPen(withAlpha(Theme::current().ink, 50), 1));
        top.setBrush(Theme::current().labelBack);
        top.drawRoundedRect(area, 4, 4);
        for (int i = 0; const QColor& color : colors) {
            const QRectF row(area.left() + 24, area.top() + 5 + i * height, widest + 2, height);
            top.setPen(color);
            top.setBrush(color);
            top.drawEllipse(QPointF(area.left() + 13, row.center().y()), 3.5, 3.5);
            top.drawText(row, Qt::AlignVCenter, lines[i++]);
        }
    });
}

} // namespace

void paintGhostLegend(const OverlayContext& view, std::span<const Ghost> ghosts) {
    if (!ghosts.empty() && ghosts.front().method) {
        addLegend(view, ghosts);
    }
}

void paintGhosts(const OverlayContext& view, std::span<const Ghost> ghosts) {
    for (const Ghost& ghost : ghosts) {
        if (!ghost.method && !ghost.parting) {
            continue;
        }
        for (const Way& way : ghost.newWays) {
            paintWay(view, way, QPen(withAlpha(Theme::current().accent, 190), 1.5));
        }
        for (const Way& way : ghost.ways) {
            paintWay(view, way, QPen(withAlpha(colorOf(ghost), 220), 1.5, Qt::DashLine));
        }
    }
    for (const Ghost& ghost : ghosts) {
        if (ghost.parting) {
            paintParting(view, *ghost.parting, colorOf(ghost));
        }
        for (const Way& way : ghost.ways) {
            if (ghost.method || (ghost.parting && ghost.parting->tick <= view.frame.tick)) {
                paintBody(view, way, colorOf(ghost), ghost.method ? toQt(keyword(*ghost.method)) : Text::tr("before"));
            }
        }
    }
}

} // namespace graze::ui
