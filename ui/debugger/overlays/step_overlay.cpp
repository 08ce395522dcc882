#include "analysis/explain.h"
#include "analysis/placing.h"
#include "canvas/painting/penetration.h"
#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "debugger/overlays/overlays.h"

#include <QPainter>

namespace graze::ui {
namespace {

using Kind = SolverStep::Kind;

class StepPainter {
public:
    StepPainter(const OverlayContext& view, const SolverStep& step)
        : m_view(view), m_step(step), m_theme(Theme::current()), m_shape(collidingShape(view.frame, step.body)) {
        m_view.labels.keepClear(m_view.camera.clippedToScreen(boxAt(m_shape.at).joined(boxAt(step.at))));
    }

    void paint(std::span<const SolverStep> following) const {
        if (m_step.hasThing()) {
            outline(m_step, m_theme.emphasis, true);
        }
        switch (m_step.kind) {
        case Kind::Solids:
        case Kind::Touchables: paintSearch(following); break;
        case Kind::Reaches:
        case Kind::Misses:
        case Kind::Overlaps:
        case Kind::IsClear:
        case Kind::OneWay: paintTest(); break;
        case Kind::Hit:
        case Kind::Touch: paintHit(); break;
        case Kind::Push:
        case Kind::Snap:
        case Kind::Lift:
            paintMeasure(m_step.kind == Kind::Push);
            paintMove(m_step.vector);
            break;
        case Kind::Steer:
        case Kind::Fall:
        case Kind::Climb:
        case Kind::Jump:
        case Kind::CutJump:
        case Kind::Dash:
        case Kind::EndDash:
        case Kind::Lock:
        case Kind::Float:
        case Kind::WallSlide:
        case Kind::WallJump:
        case Kind::Turn:
        case Kind::Launch:
        case Kind::Stomp:
        case Kind::Reflect:
            paintArrowOf(m_step.vector, Text::tr("velocity %1").arg(shown(m_step.vector)), m_theme.accent);
            break;
        case Kind::Respawn:
        case Kind::Arrive:
        case Kind::Recycle:
        case Kind::Orbit:
        case Kind::End: label(shown(m_step.at), boxAt(m_step.at).min, upward, m_theme.ink); break;
        case Kind::Take:
        case Kind::Unlock:
        case Kind::Lack:
        case Kind::Mark:
        case Kind::Enter:
        case Kind::Crumble: break;
        default: paintMove(m_step.vector);
        }
    }

private:
    [[nodiscard]] Shape shapeAt(Vec2 at) const {
        Shape shape = m_shape;
        shape.at = at;
        return shape;
    }

    [[nodiscard]] Box boxAt(Vec2 at) const { return boundsOf(shapeAt(at)); }

    void label(const QString& text, Vec2 at, Vec2 way, const QColor& color) const {
        if (m_view.camera.visible().contains(Box::at(at))) {
            m_view.labels.add(text, m_view.camera.toScreen(at), toQt(way), color, true);
        }
    }

    /// A body that was tested is drawn where it was then.
    [[nodiscard]] QPainterPath pathOf(const SolverStep& step) const {
        const Box& other = step.measure.other;
        const bool wasElsewhere =
            step.thing.isObject() && m_view.frame.body(step.thing.index) != nullptr && !other.empty() &&
            length(other.size() - boundsOf(collidingShape(m_view.frame, step.thing.index)).size()) < touchTolerance;
        return thingPath(m_view, step.thing, wasElsewhere || step.thing.isEdge() ? other : Box{});
    }

    void outline(const SolverStep& step, const QColor& color, bool named) const {
        const QPainterPath path = pathOf(step);
        m_view.painter.fillPath(path, withAlpha(color, 36));
        m_view.painter.strokePath(path, QPen(color, 2));
        const QRectF area = path.boundingRect().intersected({{0, 0}, toQt(m_view.camera.screen)});
        if (named && !area.isEmpty()) {
            m_view.labels.add(toQt(nameOf(*m_view.frame.scene, step.thing)), area.center(), {0, 1}, color);
        }
    }

    void paintOwn(Vec2 at) const {
        m_view.painter.strokePath(screenPath(m_view.camera, shapeAt(at)), QPen(m_theme.ink, 1.4, Qt::DashLine));
    }

    /// From the body's middle. A short one is drawn longer, or its head could not be seen.
    void paintArrowOf(Vec2 vector, const QString& text, const QColor& color) const {
        constexpr double shortest = 16; // screen px
        if (vector == Vec2{}) {
            return;
        }
        const Vec2 from = boxAt(m_step.at).centre();
        const Vec2 to = from + unit(vector) * std::max(length(vector), shortest / m_view.camera.zoom);
        if (const std::optional<QLineF> line = screenLine(m_view.camera, from, to)) {
            paintArrow(m_view.painter, line->p1(), line->p2(), color, 2.5);
            m_view.labels.add(text, line->p2(), toQt(unit(vector)), color, true);
        }
    }

    void paintMove(Vec2 move) const {
        paintOwn(m_step.at + move);
        paintArrowOf(move, shown(move), m_step.kind == Kind::Drop ? m_theme.muted : m_theme.ink);
    }

    void paintSearch(std::span<const SolverStep> following) const {
        const Box swept = boxAt(m_step.at).swept(m_step.vector);
        m_view.painter.fillRect(m_view.camera.clippedToScreen(swept), withAlpha(m_theme.accent, 50));
        paintOwn(m_step.at + m_step.vector);
        for (std::size_t i = 0; i < following.size() && following[i].isTest() && following[i].hasThing(); ++i) {
            outline(following[i], m_theme.emphasis, true);
        }
    }

    void paintTest() const {
        paintOwn(m_step.at);
        const Measure& measure = m_step.measure;
        const bool isRound = measure.ownRadius > 0 || measure.otherRadius > 0;
        if (m_step.kind == Kind::Reaches) {
            label(Text::tr("t = %1").arg(shown(m_step.time)), boxAt(m_step.at).centre(), upward, m_theme.ink);
        }
        if (isRound || m_step.kind == Kind::Overlaps || m_step.kind == Kind::IsClear) {
            paintMeasure(false);
        } else if (m_step.kind != Kind::OneWay) {
            paintGap(m_view, measure.point, measure.point + measure.normal * std::max(0.0, measure.distance));
        }
    }

    /// The two offsets, or the closest-point test. `chooses` stresses the offset that it goes by.
    void paintMeasure(bool chooses) const {
        const Measure& measure = m_step.measure;
        paintOverlap(m_view.painter, screenPath(m_view.camera, shapeAt(m_step.at)), pathOf(m_step));
        if (measure.ownRadius == 0 && measure.otherRadius == 0) {
            const Contact contact{.a = m_step.body,
                                  .b = m_step.thing,
                                  .normal = measure.normal,
                                  .point = measure.point,
                                  .wanted = measure.own,
                                  .other = measure.other};
            paintOffsets(m_view, contact, chooses);
            return;
        }
        if (const auto line = measure.segment ? screenLine(m_view.camera, (*measure.segment)[0], (*measure.segment)[1])
                                              : std::nullopt) {
            m_view.painter.setPen(QPen(QColor(activeRed), 4, Qt::SolidLine, Qt::RoundCap));
            m_view.painter.drawLine(*line);
        }
        const Vec2 from = measure.point - measure.normal * measure.otherRadius;
        const Vec2 to = measure.point + measure.normal * (measure.distance + measure.ownRadius);
        paintGap(m_view, from, to);
        const auto name = [](double radius) {
            return radius > 0 ? Text::tr("centre, radius %1").arg(shown(radius)) : Text::tr("closest point");
        };
        label(name(measure.otherRadius), from, -measure.normal, m_theme.ink);
        label(name(measure.ownRadius), to, measure.normal, m_theme.ink);
    }

    void paintHit() const {
        const Vec2 normal = m_step.vector;
        const Vec2 wanted = m_step.kind == Kind::Hit ? m_step.at - normal * m_step.amount : m_step.at;
        paintOwn(wanted);
        paintOverlap(m_view.painter, screenPath(m_view.camera, shapeAt(wanted)), pathOf(m_step));
        const Vec2 point = m_step.measure.point;
        if (const std::optional<QLineF> line =
                screenLine(m_view.camera, point, point + normal * (40 / m_view.camera.zoom))) {
            paintArrow(m_view.painter, line->p1(), line->p2(), m_theme.ink, 2.5);
        }
        label(Text::tr("%1 px in").arg(offsetText(m_step.amount)), point - normal * m_step.amount, -normal,
              m_theme.emphasis);
    }

    const OverlayContext& m_view;
    const SolverStep& m_step;
    const Theme& m_theme;
    Shape m_shape;
};

/// The step's sentence, at the foot of the view.
void addCaption(const OverlayContext& view, const QString& text) {
    constexpr double margin = 10;
    constexpr double widest = 620;
    const Theme& theme = Theme::current();
    const double width = std::min(widest, view.camera.screen.x - 4 * margin);
    QFont font = view.painter.font();
    font.setBold(false);
    view.painter.setFont(font);
    QRectF area =
        QFontMetricsF(view.painter.fontMetrics()).boundingRect(QRectF(0, 0, width, 0), Qt::TextWordWrap, text);
    area.moveBottomLeft({(view.camera.screen.x - area.width()) / 2, view.camera.screen.y - 2.5 * margin});
    const QRectF frame = area.adjusted(-margin, -7, margin, 7);
    const auto paint = [=, &theme](QPainter& painter) {
        painter.setFont(font);
        painter.setPen(QPen(withAlpha(theme.emphasis, 140), 1));
        painter.setBrush(theme.labelBack);
        painter.drawRoundedRect(frame, 5, 5);
        painter.setPen(theme.ink);
        painter.drawText(area.adjusted(0, 0, 1, 1), Qt::TextWordWrap, text);
    };
    view.labels.addPanel(frame, paint, {{text, frame}});
}

} // namespace

void paintStep(const OverlayContext& view, std::span<const SolverStep> steps, int index) {
    addCaption(view, view.labels.worded(toQt(describe(*view.frame.scene, steps, static_cast<std::size_t>(index)))));
    StepPainter(view, steps[index]).paint(steps.subspan(index + 1));
}

} // namespace graze::ui
