#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "model/keywords.h"
#include "tools/snapper.h"
#include "tools/tool.h"

#include <QPainter>

namespace graze::ui {
namespace {

/// Clicks out a polygon or a polyline. Enter, the right button, or a click on the last point (or a polygon's first)
/// ends it; Backspace takes back a point.
class OutlineTool final : public Tool {
public:
    OutlineTool(ToolContext& context, ShapeKind kind) : Tool(context), m_kind(kind) {}

    bool press(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] bool isUnfinished() const override { return !m_points.empty(); }
    void discard() override { m_points.clear(); }
    bool key(int key) override;

private:
    [[nodiscard]] bool endsAt(const PointerEvent& event) const;
    void finish();

    ShapeKind m_kind;
    Polygon m_points;
};

bool OutlineTool::endsAt(const PointerEvent& event) const {
    constexpr double reach = 7; // screen px
    const auto isAt = [&](Vec2 point) {
        return length(point - event.at) * m_context.camera.zoom <= reach ||
               point == Snapper(m_context, event.modifiers).point(event.at);
    };
    return !m_points.empty() && (isAt(m_points.back()) || (m_kind == ShapeKind::Polygon && isAt(m_points.front())));
}

bool OutlineTool::press(const PointerEvent& event) {
    if (event.button == Qt::RightButton || endsAt(event)) {
        finish();
    } else if (event.button == Qt::LeftButton) {
        m_points.push_back(Snapper(m_context, event.modifiers).point(event.at));
    }
    return false;
}

bool OutlineTool::key(int key) {
    if (key == Qt::Key_Backspace) {
        m_points.pop_back();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        finish();
    } else {
        return false;
    }
    return true;
}

void OutlineTool::finish() {
    if (m_points.empty()) {
        return;
    }
    const Polygon points = std::exchange(m_points, {});
    Object object = Object::of(m_kind);
    object.id = keyword(m_kind);
    object.shape.at = points.front();
    for (const Vec2 point : points) {
        object.shape.points.push_back(point - points.front());
    }
    const auto add = [&](Draft& draft) { addObject(draft, object); };
    if (const std::optional<Problem> problem =
            m_context.document.edit(Text::tr("Add %1").arg(toQt(keyword(m_kind))), add)) {
        m_points = points;
        m_context.complain(Text::tr("%1 Backspace takes back a point.").arg(toQt(problem->cause)));
    }
}

void OutlineTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                        bool /*dragging*/) const {
    const Camera& camera = m_context.camera;
    Polygon points = m_points;
    const bool ends = pointer && endsAt(*pointer);
    if (pointer && !ends) {
        points.push_back(Snapper(m_context, pointer->modifiers).point(pointer->at));
    }
    if (points.empty()) {
        return;
    }
    const QColor& accent = Theme::current().accent;
    if (m_kind == ShapeKind::Polygon && points.size() > 2) {
        painter.fillPath(screenPath(camera, {points, 0, true}, {}), withAlpha(accent, ends ? 90 : 45));
    }
    painter.strokePath(screenPath(camera, {points}, {}), QPen(accent, 1.5));
    painter.setPen(QPen(accent, 1.3));
    painter.setBrush(Qt::white);
    for (const Vec2 point : points) {
        if (camera.visible().contains(Box::at(point))) {
            painter.drawEllipse(camera.toScreen(point), 3, 3);
        }
    }
}

QString outlineTip() {
    return Text::tr("Click out the points. Enter or a double click ends it; Backspace takes one back.");
}

} // namespace

ToolSpec describeTool(ToolTag<ToolKind::Polygon>) {
    return {.text = Text::tr("&Polygon"),
            .key = Qt::Key_P,
            .icon = "polygon",
            .tip = outlineTip(),
            .group = ToolGroup::Objects,
            .make = toolFactory<OutlineTool>(ShapeKind::Polygon)};
}

ToolSpec describeTool(ToolTag<ToolKind::Polyline>) {
    return {.text = Text::tr("P&olyline"),
            .key = QKeySequence("Shift+P"),
            .icon = "polyline",
            .tip = outlineTip(),
            .group = ToolGroup::Objects,
            .make = toolFactory<OutlineTool>(ShapeKind::Polyline)};
}

} // namespace graze::ui
