#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "geometry/trig.h"
#include "tools/snapper.h"
#include "tools/tool.h"

#include <QPainter>

namespace graze::ui {
namespace {

/// Measures a drag in pixels, cells and degrees. The result stays until the next one, or Esc.
class RulerTool final : public Tool {
public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] bool isUnfinished() const override { return m_from != m_to; }
    void discard() override { m_to = m_from; }
    bool key(int key) override;

private:
    Vec2 m_from;
    Vec2 m_to;
};

bool RulerTool::press(const PointerEvent& event) {
    m_from = m_to = Snapper(m_context, event.modifiers).point(event.at);
    return event.button == Qt::LeftButton;
}

void RulerTool::drag(const PointerEvent& event) {
    m_to = Snapper(m_context, event.modifiers).point(event.at);
}

bool RulerTool::key(int key) {
    m_to = key == Qt::Key_Backspace ? m_from : m_to;
    return key == Qt::Key_Backspace;
}

void RulerTool::paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& /*pointer*/,
                      bool /*dragging*/) const {
    const Theme& theme = Theme::current();
    const Vec2 span = m_to - m_from;
    const Vec2 corner{m_to.x, m_from.y};
    const Vec2 cell = m_context.gridLayer().cellSize;
    const auto measure = [&](Vec2 from, Vec2 to, const QString& text, Vec2 way, bool main) {
        if (const std::optional<QLineF> line = from != to ? screenLine(m_context.camera, from, to) : std::nullopt) {
            painter.setPen(QPen(main ? theme.emphasis : theme.ink, main ? 2 : 1, main ? Qt::SolidLine : Qt::DashLine));
            painter.drawLine(*line);
            painter.setBrush(painter.pen().color());
            painter.drawEllipse(line->p1(), 2, 2);
            painter.drawEllipse(line->p2(), 2, 2);
            labels.add(text, line->center(), toQt(way), painter.pen().color(), main);
        }
    };
    const auto part = [](double px, double cellSize) {
        return Text::tr("%1 px, %2 cells").arg(shown(std::abs(px)), shown(std::abs(px) / cellSize));
    };
    const Vec2 outward{span.x > 0 ? 1.0 : -1.0, span.y > 0 ? -1.0 : 1.0};
    measure(m_from, corner, part(span.x, cell.x), {0, outward.y}, span.y == 0);
    measure(corner, m_to, part(span.y, cell.y), {outward.x, 0}, span.x == 0);
    if (!isAxisAligned(span)) {
        const double slope = angleOf({std::abs(span.x), std::abs(span.y)});
        measure(m_from, m_to, Text::tr("%1 px at %2°").arg(shown(length(span)), shown(slope)), unit(-outward), true);
    }
}

} // namespace

ToolSpec describeTool(ToolTag<ToolKind::Ruler>) {
    return {.text = Text::tr("Ruler"),
            .key = Qt::Key_D,
            .icon = "ruler",
            .tip = Text::tr("Drag to measure in pixels, cells and degrees."),
            .group = ToolGroup::Measuring,
            .make = toolFactory<RulerTool>(),
            .worksOnTraces = true};
}

} // namespace graze::ui
