#pragma once

#include "canvas/canvas_item.h"

// The items that answer the pointer. Qt gives hover, cursor and tool tip to the topmost that contains it.

namespace graze::ui {

/// Covers the view and draws nothing: it is there for its cursor.
class CursorItem final : public CanvasItem {
public:
    using CanvasItem::CanvasItem;

    void setShape(Qt::CursorShape shape);

    [[nodiscard]] bool contains(const QPointF& /*point*/) const override { return true; }
    void draw(QPainter& /*painter*/) override {}
};

/// Lies wherever a click would select an object, and lights up and names the one under the pointer.
class HoverItem final : public CanvasItem {
public:
    explicit HoverItem(const ItemContext& context);

    [[nodiscard]] std::optional<int> object() const { return m_object; }

    /// To be called when the objects, the camera or the mode have changed.
    void invalidate();

    [[nodiscard]] bool contains(const QPointF& point) const override { return pick(point).has_value(); }
    void draw(QPainter& painter) override;

protected:
    void hoverMoveEvent(QGraphicsSceneHoverEvent* event) override;
    void hoverLeaveEvent(QGraphicsSceneHoverEvent* /*event*/) override { m_object.reset(); }

private:
    [[nodiscard]] std::optional<int> pick(QPointF point) const;

    std::optional<int> m_object;

    // Qt asks about one point several times.
    mutable std::optional<QPoint> m_pickedAt;
    mutable std::optional<int> m_picked;
};

class HandleItems;

/// One handle, with its cursor and tool tip. It grows while the pointer is on it.
class HandleItem final : public CanvasItem {
public:
    HandleItem(const ItemContext& context, const HandleItems& all, std::size_t index);

    [[nodiscard]] bool isHovered() const { return m_hovered; }
    void setHandle(const Handle& handle);

    [[nodiscard]] QRectF boundingRect() const override;
    [[nodiscard]] bool contains(const QPointF& point) const override;
    void draw(QPainter& painter) override;

protected:
    void hoverEnterEvent(QGraphicsSceneHoverEvent* /*event*/) override { m_hovered = true; }
    void hoverLeaveEvent(QGraphicsSceneHoverEvent* /*event*/) override { m_hovered = false; }

private:
    const HandleItems& m_all;
    std::size_t m_index;
    std::optional<QPointF> m_stem; ///< From the handle.
    bool m_hovered = false;
};

/// Keeps an item in the scene for each handle in view.
class HandleItems {
public:
    HandleItems(const ItemContext& context, QGraphicsScene& scene) : m_context(context), m_scene(scene) {}

    void show(std::vector<Handle> handles);

    [[nodiscard]] const Handle& operator[](std::size_t index) const { return m_handles[index]; }

    /// The one that a press at that px of the view takes. Where handles overlap it is the nearest, not the topmost.
    [[nodiscard]] std::optional<std::size_t> indexAt(QPoint point) const;

private:
    const ItemContext& m_context;
    QGraphicsScene& m_scene;
    std::vector<Handle> m_handles;
    std::vector<HandleItem*> m_items; ///< By handle. The scene owns them.

    // Every item near the pointer asks about the same point.
    mutable std::optional<QPoint> m_askedAt;
    mutable std::optional<std::size_t> m_found;
};

} // namespace graze::ui
