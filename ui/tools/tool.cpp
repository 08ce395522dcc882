#include "tools/tool.h"
#include "canvas/painting/screen_shapes.h"
#include "common/theme.h"
#include <QPainter>

namespace graze::ui {

void ToolContext::commit(const QString& name) const {
    if (const std::optional<Problem> problem = document.commitGesture(name)) {
        complain(toQt(problem->cause));
    }
}

void ToolContext::complainOfSize() const {
    complain(QObject::tr("That is more than 17 million cells at once. Paint it in parts."));
}

Cell ToolContext::cellAt(Vec2 point) const {
    const Layer layer = gridLayer();
    const Cell cell = layer.cellAt(point);
    const auto [first, last] = layer.allowedCells();
    return {std::clamp(cell.column, first.column, last.column), std::clamp(cell.row, first.row, last.row)};
}

bool ToolContext::canPaint() const {
    const Layer layer = gridLayer();
    if (layer.locked) {
        complain(QObject::tr("The layer \"%1\" is locked. Unlock it in the scene list.").arg(toQt(layer.id)));
    } else if (!layer.visible) {
        complain(QObject::tr("The layer \"%1\" is hidden. Show it in the scene list.").arg(toQt(layer.id)));
    }
    return layer.visible && !layer.locked;
}

void Tool::paintPreview(QPainter& painter, const Shape& shape) const {
    painter.strokePath(screenPath(m_context.camera, shape), QPen(Theme::current().accent, 1, Qt::DashLine));
}

} // namespace graze::ui
