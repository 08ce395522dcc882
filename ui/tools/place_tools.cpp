#include "tools/place_tools.h"

#include "canvas/screen_shapes.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "geometry/trig.h"
#include "model/keywords.h"
#include "tools/snapper.h"

#include <QPainter>

namespace graze::ui {
namespace {

void paintOutlineToCome(QPainter& painter, const Camera& camera, const Shape& shape) {
    painter.strokePath(screenPath(camera, shape), QPen(Theme::current().accent, 1, Qt::DashLine));
}

} // namespace

Shape ShapeTool::clicked(const PointerEvent& event) const {
    const Snapper snapper(m_bench, event.modifiers);
    const Vec2 cell = m_bench.gridLayer().cellSize;
    Shape shape = Shape::of(m_kind);
    shape.at = event.at;
    if (m_kind != ShapeKind::Spike || !snapper.stand(shape)) {
        shape.at = snapper.point(event.at);
    }
    if (m_kind == ShapeKind::Rect || m_kind == ShapeKind::Capsule) {
        shape.size = {m_kind == ShapeKind::Rect ? 2 * cell.x : cell.x, 2 * cell.y};
    } else if (m_kind == ShapeKind::Circle) {
        shape.radius = cell.x;
    }
    return shape;
}

Shape ShapeTool::dragged(const PointerEvent& event) const {
    const Snapper snapper(m_bench, event.modifiers, m_start.selection.objects);
    Shape shape = m_start.scene.objects[m_start.selection.objects.front()].shape;
    Vec2 reach = snapper.point(event.at) - shape.at;
    if (m_kind == ShapeKind::Circle) {
        shape.radius = snapper.size(length(reach));
    } else if (m_kind == ShapeKind::Spike) {
        const double height = snapper.size(length(reach));
        shape.size = {snapper.size(height / 2), height};
        if (!snapper.stand(shape)) {
            shape.angle = snapper.angle(angleOf(reach));
        }
    } else {
        if (event.modifiers.testFlag(Qt::ShiftModifier)) {
            const double side = std::max(std::abs(reach.x), std::abs(reach.y));
            reach = {std::copysign(side, reach.x), std::copysign(side, reach.y)};
        }
        const Box box = Box::between(shape.at, shape.at + reach);
        shape.at = box.min;
        shape.size = {reach.x != 0 ? box.size().x : snapper.size(0), reach.y != 0 ? box.size().y : snapper.size(0)};
    }
    return shape;
}

bool ShapeTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton) {
        return false;
    }
    Object object = Object::of(m_kind);
    object.id = keyword(m_kind);
    object.shape = clicked(event);
    m_pressed = event;
    m_strayed = false;
    m_start = m_bench.document.draft();
    addObject(m_start, std::move(object));
    m_bench.document.preview(m_start);
    return true;
}

void ShapeTool::drag(const PointerEvent& event) {
    m_strayed = m_strayed || hasStrayed(m_pressed, event);
    if (m_strayed) {
        Draft draft = m_start;
        draft.scene.objects.edit(draft.selection.objects.front()).shape = dragged(event);
        m_bench.document.preview(std::move(draft));
    }
}

void ShapeTool::release(const PointerEvent& event) {
    drag(event);
    m_bench.commit(tr("Add %1").arg(toQt(keyword(m_kind))));
}

void ShapeTool::paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
                      bool dragging) const {
    if (pointer && !dragging) {
        paintOutlineToCome(painter, m_bench.camera, clicked(*pointer));
    } else if (pointer && m_strayed) {
        const Shape shape = dragged(*pointer);
        const QString size = m_kind == ShapeKind::Circle ? tr("r %1").arg(shown(shape.radius))
                                                         : tr("%1 × %2").arg(shown(shape.size.x), shown(shape.size.y));
        labels.add(size, pointer->screen + QPointF(10, 16), {1, 0}, Theme::current().ink);
    }
}

Draft ThingTool::placed(Draft draft, const PointerEvent& event) const {
    const int first = draft.scene.objects.size();
    const std::vector<int> previewed{first, first + 1};
    const Snapper snapper(m_bench, event.modifiers, previewed);
    const Vec2 cell = m_bench.gridLayer().cellSize;
    // It is the thing's own sides that snap, so that a player stands on a floor and not in it. They are measured
    // in a scene without objects, where adding it costs nothing.
    Draft trial{{.layers = draft.scene.layers}, {}};
    m_thing.add(trial, {}, cell);
    const Box box = boundsOf(trial.scene.objects[trial.selection.objects.front()].shape);
    const bool placesItself = box.centre() != Vec2{};
    m_thing.add(draft, placesItself ? snapper.point(event.at) : snapper.shift(box, event.at), cell);
    return draft;
}

bool ThingTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton) {
        return false;
    }
    m_start = m_bench.document.draft();
    drag(event);
    return true;
}

void ThingTool::drag(const PointerEvent& event) {
    m_bench.document.preview(placed(m_start, event));
}

void ThingTool::release(const PointerEvent& event) {
    drag(event);
    m_bench.commit(tr("Add %1").arg(m_thing.name));
    m_done();
}

void ThingTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                      bool dragging) const {
    if (!pointer || dragging) {
        return;
    }
    const Draft draft = placed(m_bench.document.draft(), *pointer);
    for (int index = m_bench.document.scene().objects.size(); index < draft.scene.objects.size(); ++index) {
        paintOutlineToCome(painter, m_bench.camera, draft.scene.objects[index].shape);
    }
}

} // namespace graze::ui
