#include "canvas/pointer_items.h"

#include "canvas/painting/screen_shapes.h"
#include "canvas/picking.h"
#include "common/text.h"
#include "common/theme.h"
#include "model/keywords.h"

#include <QCursor>
#include <QGraphicsScene>
#include <QGraphicsSceneHoverEvent>
#include <QPainter>

namespace graze::ui {
namespace {

constexpr double handleMargin = 24; // screen px round the view in which a handle or its stem may show

/// Setting a cursor makes Qt look through all items, so one that stays is not set again.
void changeCursor(QGraphicsItem& item, Qt::CursorShape shape) {
    if (!item.hasCursor() || item.cursor().shape() != shape) {
        item.setCursor(shape);
    }
}

/// The size is the shape's own, as in the inspector, and not that of the box round it as it is turned.
QString kindAndSizeOf(Shape shape) {
    QString kind = toQt(keyword(shape.kind));
    if (shape.kind == ShapeKind::Point) {
        return kind;
    }
    const double angle = std::exchange(shape.angle, 0);
    const Vec2 size = boundsOf(shape).size();
    const QString sized = Text::tr("%1, %2 × %3").arg(kind, shown(size.x), shown(size.y));
    return angle == 0 ? sized : Text::tr("%1, turned %2°").arg(sized, shown(angle));
}

QString toolTipOf(const std::string& id, const Shape& shape) {
    constexpr qsizetype longestId = 60; // characters
    const QString what = kindAndSizeOf(shape);
    const QString name = toQt(id);
    return Text::tr("<p style='white-space:pre'><b>%1</b><br>%2, at %3, %4</p>")
        .arg((name.size() > longestId ? name.left(longestId) + u'…' : name).toHtmlEscaped(), what, shown(shape.at.x),
             shown(shape.at.y));
}

QColor colorOf(Handle::Style style) {
    switch (style) {
    case Handle::Style::Hurtbox: return hazardOrange;
    case Handle::Style::Link: return switchGold;
    default: return Theme::current().accent;
    }
}

} // namespace

void CursorItem::setShape(Qt::CursorShape shape) {
    changeCursor(*this, shape);
}

HoverItem::HoverItem(const ItemContext& context) : CanvasItem(context, "hover") {
    setAcceptHoverEvents(true);
}

void HoverItem::invalidate() {
    m_pickedAt.reset();
    m_object.reset();
}

std::optional<int> HoverItem::pick(QPointF point) const {
    if (std::exchange(m_pickedAt, point.toPoint()) != point.toPoint()) {
        const Vec2 at = m_context.camera.toWorld(point.toPoint());
        const CanvasMode* mode = m_context.mode;
        m_picked = mode != nullptr && mode->selectsAt(at)
                       ? objectAt(*m_context.document.level(), mode->frame(), m_context.camera, at)
                       : std::nullopt;
    }
    return m_picked;
}

void HoverItem::hoverMoveEvent(QGraphicsSceneHoverEvent* event) {
    m_object = pick(event->scenePos());
    if (m_object) {
        const Scene& scene = m_context.document.scene();
        setToolTip(m_context.document.readable(
            toolTipOf(scene.objects[*m_object].id, shapeInFrame(scene, m_context.mode->frame(), *m_object))));
    }
}

void HoverItem::draw(QPainter& painter) {
    if (!m_object || !m_context.showsHover || m_context.document.selection().contains(*m_object)) {
        return;
    }
    const Theme& theme = Theme::current();
    const Shape shape = shapeInFrame(m_context.document.scene(), m_context.mode->frame(), *m_object);
    painter.setPen(QPen(theme.accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(shape.kind == ShapeKind::Polyline ? QBrush() : withAlpha(Qt::white, 36));
    painter.drawPath(screenPath(m_context.camera, shape));
}

HandleItem::HandleItem(const ItemContext& context, const HandleItems& all, std::size_t index)
    : CanvasItem(context, "handle"), m_all(all), m_index(index) {
    setDepth(Depth::Handles);
    setAcceptHoverEvents(true);
}

void HandleItem::setHandle(const Handle& handle) {
    const Camera& camera = m_context.camera;
    setPos(camera.toScreen(handle.at) + toQt(handle.aside));
    if (const auto stem = handle.stem ? std::optional(camera.toScreen(*handle.stem) - pos()) : std::nullopt;
        stem != m_stem) {
        prepareGeometryChange();
        m_stem = stem;
    }
    changeCursor(*this, handle.cursor);
    setToolTip(handle.tip);
}

QRectF HandleItem::boundingRect() const {
    const Box box = Box::between({}, toVec(m_stem.value_or(QPointF()))).grown(Handle::reach + 1);
    return {toQt(box.min), toQt(box.max)};
}

bool HandleItem::contains(const QPointF& point) const {
    return m_all.indexAt((point + pos()).toPoint()) == m_index;
}

void HandleItem::draw(QPainter& painter) {
    using enum Handle::Style;
    const Handle& handle = m_all[m_index];
    const bool lit = m_hovered && m_context.showsHover;
    const bool small = handle.style == Hurtbox || handle.style == Add || handle.aside != Vec2{};
    const double radius = (small ? 2.8 : 3.8) + (lit ? 1.5 : 0); // screen px
    const QColor color = colorOf(handle.style);
    painter.setPen(QPen(color, 1.3));
    if (m_stem) {
        painter.drawLine(*m_stem, QPointF());
    }
    if (lit) {
        painter.setPen(QPen(Theme::current().ink, 1.3));
    }
    painter.setBrush(lit || handle.style == Add || handle.style == Link ? color : QColor(Qt::white));
    if (handle.style == Size || handle.style == Hurtbox) {
        painter.drawRect(QRectF(-radius, -radius, 2 * radius, 2 * radius));
    } else {
        painter.drawEllipse(QPointF(), radius + 0.5, radius + 0.5);
    }
}

void HandleItems::show(std::vector<Handle> handles) {
    const Box view = m_context.camera.visible(handleMargin);
    std::erase_if(handles, [&](const Handle& handle) { return !view.contains(Box::at(handle.at)); });
    for (; m_items.size() > handles.size(); m_items.pop_back()) {
        delete m_items.back();
    }
    m_handles = std::move(handles);
    m_askedAt.reset();
    for (std::size_t index = 0; index < m_handles.size(); ++index) {
        const bool isNew = index == m_items.size();
        if (isNew) {
            m_items.push_back(new HandleItem(m_context, *this, index));
        }
        m_items[index]->setHandle(m_handles[index]);
        if (isNew) {
            m_scene.addItem(m_items[index]);
        }
    }
}

std::optional<std::size_t> HandleItems::indexAt(QPoint point) const {
    if (std::exchange(m_askedAt, point) != point) {
        m_found = handleAt(m_handles, m_context.document, m_context.camera, m_context.camera.toWorld(point));
    }
    return m_found;
}

} // namespace graze::ui
