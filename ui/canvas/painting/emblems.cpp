#include "canvas/painting/emblems.h"

#include "canvas/painting/looks.h"
#include "common/theme.h"

#include <QPainter>

namespace graze::ui {
namespace {

constexpr double smallestEmblem = 6;   // screen px
constexpr double largestEmblem = 4000; // screen px
constexpr int mostRepeats = 200;

/// Draws in a box whose corners are 0, 0 and 1, 1.
class Sketch {
public:
    Sketch(QPainter& painter, const QRectF& area) : m_painter(painter), m_area(area) {}

    [[nodiscard]] QPointF at(Vec2 point) const {
        return m_area.topLeft() + QPointF(point.x * m_area.width(), point.y * m_area.height());
    }

    void line(std::initializer_list<Vec2> points) const { m_painter.drawPolyline(polygonOf(points)); }
    void shape(std::initializer_list<Vec2> points) const { m_painter.drawPolygon(polygonOf(points)); }
    void oval(Vec2 centre, Vec2 radii) const { m_painter.drawEllipse(QRectF(at(centre - radii), at(centre + radii))); }

    /// The largest square in the middle.
    [[nodiscard]] Sketch square() const {
        const double side = std::min(m_area.width(), m_area.height());
        return {m_painter, {m_area.center() - QPointF(side, side) / 2, QSizeF(side, side)}};
    }

    /// Calls `draw(sketch)` for each of the near squares that it is made of, side by side.
    template <class Draw>
    void repeat(Draw draw) const {
        const int count =
            static_cast<int>(std::clamp<double>(std::round(m_area.width() / m_area.height()), 1, mostRepeats));
        for (int i = 0; i < count; ++i) {
            draw(Sketch(m_painter, {at({1.0 * i / count, 0}), at({(i + 1.0) / count, 1})}));
        }
    }

    /// An arrowhead that points along the unit vector `way`.
    void chevron(Vec2 middle, Vec2 way, double size) const {
        line({middle - way * (size / 2) + perpendicular(way) * size, middle + way * (size / 2),
              middle - way * (size / 2) - perpendicular(way) * size});
    }

private:
    [[nodiscard]] QPolygonF polygonOf(std::initializer_list<Vec2> points) const {
        QPolygonF polygon;
        std::ranges::for_each(points, [&](Vec2 point) { polygon << at(point); });
        return polygon;
    }

    QPainter& m_painter;
    QRectF m_area;
};

void paintFilled(Emblem emblem, const Sketch& whole) {
    const Sketch square = whole.square();
    if (emblem == Emblem::Enemy) {
        square.shape({{0.18, 0.3}, {0.42, 0.42}, {0.42, 0.54}, {0.18, 0.54}});
        square.shape({{0.82, 0.3}, {0.58, 0.42}, {0.58, 0.54}, {0.82, 0.54}});
    } else if (emblem == Emblem::Lock) {
        square.oval({0.5, 0.38}, {0.14, 0.14});
        square.shape({{0.5, 0.4}, {0.64, 0.78}, {0.36, 0.78}});
    } else {
        whole.line({{0.25, 0.98}, {0.25, 0.08}});
        whole.shape({{0.25, 0.08}, {0.85, 0.24}, {0.25, 0.4}});
    }
}

void paintLined(Emblem emblem, const Surface& surface, const Sketch& whole) {
    const Sketch square = whole.square();
    if (emblem == Emblem::Portal) {
        whole.oval({0.5, 0.5}, {0.38, 0.44});
        whole.oval({0.5, 0.5}, {0.16, 0.24});
    } else if (emblem == Emblem::Key) {
        square.oval({0.3, 0.5}, {0.16, 0.16});
        square.line({{0.46, 0.5}, {0.86, 0.5}, {0.86, 0.68}});
        square.line({{0.7, 0.5}, {0.7, 0.64}});
    } else if (emblem == Emblem::Coin) {
        square.oval({0.5, 0.5}, {0.3, 0.3});
        square.line({{0.5, 0.38}, {0.5, 0.62}});
    } else if (emblem == Emblem::Spring) {
        const Vec2 way = unit(surface.spring.value_or(Vec2{}), upward);
        whole.chevron(Vec2{0.5, 0.5} + way * 0.16, way, 0.3);
        whole.chevron(Vec2{0.5, 0.5} - way * 0.16, way, 0.3);
    } else if (emblem == Emblem::Belt) {
        whole.repeat([&](const Sketch& one) {
            one.chevron({0.5, 0.5}, unit(surface.conveyor.value_or(Vec2{}), rightward), 0.24);
        });
    } else {
        whole.repeat([](const Sketch& one) {
            one.line({{0.4, 0.04}, {0.55, 0.35}, {0.35, 0.6}, {0.5, 0.96}});
            one.line({{0.55, 0.35}, {0.85, 0.55}});
        });
    }
}

} // namespace

Emblem emblemOf(const Surface& surface) {
    if (!surface.pickup.empty()) {
        return toQt(surface.pickup).contains("key", Qt::CaseInsensitive) ? Emblem::Key : Emblem::Coin;
    }
    for (const auto& [has, emblem] : {std::pair(surface.stomp.has_value(), Emblem::Enemy),
                                      {surface.checkpoint, Emblem::Flag},
                                      {surface.spring.has_value(), Emblem::Spring},
                                      {surface.conveyor.has_value(), Emblem::Belt},
                                      {surface.crumble.has_value(), Emblem::Cracks}}) {
        if (has) {
            return emblem;
        }
    }
    return Emblem::None;
}

Emblem emblemOf(const Object& object) {
    if (object.isMarker()) {
        return Emblem::None;
    }
    if (isNpc(kindOf(object.motion)) || !object.leadsTo.empty()) {
        return object.leadsTo.empty() ? Emblem::Enemy : Emblem::Portal;
    }
    return object.needs.empty() ? emblemOf(object.surface) : Emblem::Lock;
}

QColor colorOf(Emblem emblem) {
    constexpr auto colors = std::to_array<QRgb>({0, hazardOrange, portalPurple, switchGold, switchGold, coinYellow,
                                                 checkpointTeal, springPink, 0x5b7fa6, 0x9c7b5b});
    return emblem == Emblem::None ? QColor() : QColor(colors[static_cast<std::size_t>(emblem)]);
}

void paintEmblem(QPainter& painter, Emblem emblem, const Surface& surface, const QColor& color, const QRectF& area) {
    const double side = std::min(area.width(), area.height());
    if (emblem == Emblem::None || side < smallestEmblem || side > largestEmblem ||
        std::max(area.width(), area.height()) > 25 * largestEmblem) {
        return;
    }
    const bool isFilled = emblem == Emblem::Enemy || emblem == Emblem::Lock || emblem == Emblem::Flag;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, std::max(1.2, side / 12), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(isFilled ? QBrush(color) : QBrush());
    isFilled ? paintFilled(emblem, {painter, area}) : paintLined(emblem, surface, {painter, area});
    painter.restore();
}

} // namespace graze::ui
