#include "common/text.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "geometry/trig.h"
#include "model/keywords.h"
#include "tools/snapper.h"
#include "tools/tool.h"

#include <QPainter>

// The tools that drag out a shape.

namespace graze::ui {
namespace {

/// Drags out a rect, a circle, a capsule or a spike. A click places one of a usual size.
class ShapeTool final : public Tool {
public:
    ShapeTool(ToolContext& context, ShapeKind kind) : Tool(context), m_kind(kind) {}

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    [[nodiscard]] Shape clicked(const PointerEvent& event) const;
    [[nodiscard]] Shape dragged(const PointerEvent& event) const;

    ShapeKind m_kind;
    PointerEvent m_pressed;
    Draft m_start; ///< With the new object in it.
    bool m_strayed = false;
};

Shape ShapeTool::clicked(const PointerEvent& event) const {
    const Snapper snapper(m_context, event.modifiers);
    const Vec2 cell = m_context.gridLayer().cellSize;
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
    const Snapper snapper(m_context, event.modifiers, m_start.selection.objects);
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
    m_start = m_context.document.draft();
    addObject(m_start, std::move(object));
    m_context.document.preview(m_start);
    return true;
}

void ShapeTool::drag(const PointerEvent& event) {
    m_strayed = m_strayed || hasStrayed(m_pressed, event);
    if (m_strayed) {
        Draft draft = m_start;
        draft.scene.objects.edit(draft.selection.objects.front()).shape = dragged(event);
        m_context.document.preview(std::move(draft));
    }
}

void ShapeTool::release(const PointerEvent& event) {
    drag(event);
    m_context.commit(Text::tr("Add %1").arg(toQt(keyword(m_kind))));
}

void ShapeTool::paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
                      bool dragging) const {
    if (pointer && !dragging) {
        paintPreview(painter, clicked(*pointer));
    } else if (pointer && m_strayed) {
        const Shape shape = dragged(*pointer);
        const QString size = m_kind == ShapeKind::Circle
                                 ? Text::tr("r %1").arg(shown(shape.radius))
                                 : Text::tr("%1 × %2").arg(shown(shape.size.x), shown(shape.size.y));
        labels.add(size, pointer->screen + QPointF(10, 16), {1, 0}, Theme::current().ink);
    }
}

QString cornersTip() {
    return Text::tr("Drag from corner to corner; Shift makes both sides equal.");
}

} // namespace

ToolSpec describeTool(ToolTag<ToolKind::Rect>) {
    return {.text = Text::tr("&Rect"),
            .key = Qt::Key_R,
            .icon = "rect",
            .tip = cornersTip(),
            .group = ToolGroup::Objects,
            .make = toolFactory<ShapeTool>(ShapeKind::Rect)};
}

ToolSpec describeTool(ToolTag<ToolKind::Circle>) {
    return {.text = Text::tr("&Circle"),
            .key = Qt::Key_C,
            .icon = "circle",
            .tip = Text::tr("Drag from the centre."),
            .group = ToolGroup::Objects,
            .make = toolFactory<ShapeTool>(ShapeKind::Circle)};
}

ToolSpec describeTool(ToolTag<ToolKind::Capsule>) {
    return {.text = Text::tr("Caps&ule"),
            .key = Qt::Key_U,
            .icon = "capsule",
            .tip = cornersTip(),
            .group = ToolGroup::Objects,
            .make = toolFactory<ShapeTool>(ShapeKind::Capsule)};
}

ToolSpec describeTool(ToolTag<ToolKind::Spike>) {
    return {.text = Text::tr("Spi&ke"),
            .key = Qt::Key_K,
            .icon = "spike",
            .tip = Text::tr("Click by a surface to stand one on it, or drag from base to tip."),
            .group = ToolGroup::Objects,
            .make = toolFactory<ShapeTool>(ShapeKind::Spike)};
}

} // namespace graze::ui
