#include "tools/outline_tool.h"

#include "canvas/screen_shapes.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "model/keywords.h"
#include "tools/snapper.h"

#include <QPainter>

namespace graze::ui {

bool OutlineTool::endsAt(const PointerEvent& event) const {
    constexpr double reach = 7; // screen px
    const auto isAt = [&](Vec2 point) {
        return length(point - event.at) * m_bench.camera.zoom <= reach ||
               point == Snapper(m_bench, event.modifiers).point(event.at);
    };
    return !m_points.empty() && (isAt(m_points.back()) || (m_kind == ShapeKind::Polygon && isAt(m_points.front())));
}

bool OutlineTool::press(const PointerEvent& event) {
    if (event.button == Qt::RightButton || endsAt(event)) {
        finish();
    } else if (event.button == Qt::LeftButton) {
        m_points.push_back(Snapper(m_bench, event.modifiers).point(event.at));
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
    if (const std::optional<Problem> problem = m_bench.document.edit(tr("Add %1").arg(toQt(keyword(m_kind))), add)) {
        m_points = points;
        m_bench.complain(tr("%1 Backspace takes back a point.").arg(toQt(problem->cause)));
    }
}

void OutlineTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                        bool /*dragging*/) const {
    const Camera& camera = m_bench.camera;
    Polygon points = m_points;
    const bool ends = pointer && endsAt(*pointer);
    if (pointer && !ends) {
        points.push_back(Snapper(m_bench, pointer->modifiers).point(pointer->at));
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

} // namespace graze::ui
