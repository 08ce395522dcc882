#include "canvas/painting/screen_shapes.h"
#include "common/text.h"
#include "common/theme.h"
#include "document/object_edits.h"
#include "geometry/trig.h"
#include "model/keywords.h"
#include "tools/snapper.h"
#include "tools/tool.h"

#include <QPainter>

// The tools that add objects.

namespace graze::ui {
namespace {

void paintPreviewOutline(QPainter& painter, const Camera& camera, const Shape& shape) {
    painter.strokePath(screenPath(camera, shape), QPen(Theme::current().accent, 1, Qt::DashLine));
}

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

/// Places one of the palette's ready-made things.
class ThingTool final : public Tool {
public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    [[nodiscard]] Draft placed(Draft draft, const PointerEvent& event) const;

    Draft m_start;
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
        paintPreviewOutline(painter, m_context.camera, clicked(*pointer));
    } else if (pointer && m_strayed) {
        const Shape shape = dragged(*pointer);
        const QString size = m_kind == ShapeKind::Circle
                                 ? Text::tr("r %1").arg(shown(shape.radius))
                                 : Text::tr("%1 × %2").arg(shown(shape.size.x), shown(shape.size.y));
        labels.add(size, pointer->screen + QPointF(10, 16), {1, 0}, Theme::current().ink);
    }
}

Draft ThingTool::placed(Draft draft, const PointerEvent& event) const {
    const int first = draft.scene.objects.size();
    const std::vector<int> previewed{first, first + 1};
    const Snapper snapper(m_context, event.modifiers, previewed);
    const Vec2 cell = m_context.gridLayer().cellSize;
    // The thing's sides snap, not its centre, so that a player stands on a floor and not in it. To measure them, it
    // is first added to a scene without objects, where that is cheap.
    Draft trial{{.layers = draft.scene.layers}, {}};
    m_context.thing.add(trial, {}, cell);
    const Box box = boundsOf(trial.scene.objects[trial.selection.objects.front()].shape);
    const bool placesItself = box.centre() != Vec2{};
    m_context.thing.add(draft, placesItself ? snapper.point(event.at) : snapper.shift(box, event.at), cell);
    return draft;
}

bool ThingTool::press(const PointerEvent& event) {
    if (event.button != Qt::LeftButton) {
        return false;
    }
    m_start = m_context.document.draft();
    drag(event);
    return true;
}

void ThingTool::drag(const PointerEvent& event) {
    m_context.document.preview(placed(m_start, event));
}

void ThingTool::release(const PointerEvent& event) {
    drag(event);
    m_context.commit(Text::tr("Add %1").arg(m_context.thing.name));
    m_context.thingPlaced();
}

void ThingTool::paint(QPainter& painter, Labels& /*labels*/, const std::optional<PointerEvent>& pointer,
                      bool dragging) const {
    if (!pointer || dragging) {
        return;
    }
    const Draft draft = placed(m_context.document.draft(), *pointer);
    for (int index = m_context.document.scene().objects.size(); index < draft.scene.objects.size(); ++index) {
        paintPreviewOutline(painter, m_context.camera, draft.scene.objects[index].shape);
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

ToolSpec describeTool(ToolTag<ToolKind::Thing>) {
    return {.text = {},
            .key = {},
            .icon = nullptr,
            .tip = Text::tr("Click to place it."),
            .group = ToolGroup::Hidden,
            .make = toolFactory<ThingTool>()};
}

} // namespace graze::ui
