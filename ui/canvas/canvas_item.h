#pragma once

#include "canvas/canvas_mode.h"

#include <QGraphicsItem>
#include <QImage>

namespace graze::ui {

class Document;

/// What all items of one scene draw from.
struct ItemContext {
    const Document& document;
    const Camera& camera;
    CanvasMode* mode = nullptr;
    bool showsHover = true; ///< False during a drag, and in an exported picture.
};

/// An item in screen px, which by default covers the view and lets the pointer through. It maps the world with the
/// camera itself, and so has no transform.
class CanvasItem : public QGraphicsItem {
public:
    CanvasItem(const ItemContext& context, const char* name) : m_context(context), m_name(name) {}

    [[nodiscard]] std::string_view name() const { return m_name; }
    void setDepth(Depth depth) { setZValue(static_cast<double>(depth)); }

    /// To be called before the view's size changes.
    void prepareResize() { prepareGeometryChange(); }

    [[nodiscard]] QRectF boundingRect() const override { return {{}, toQt(m_context.camera.screen)}; }
    [[nodiscard]] bool contains(const QPointF& /*point*/) const override { return false; }

    /// Qt finds the items under the pointer with a path round one px. Here `contains` answers that.
    [[nodiscard]] bool collidesWithPath(const QPainterPath& path, Qt::ItemSelectionMode mode) const override;

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) final {
        draw(*painter);
    }

    virtual void draw(QPainter& painter) = 0;

protected:
    const ItemContext& m_context;

private:
    const char* m_name;
};

/// An item that has no state of its own, and draws with a function.
class DrawingItem final : public CanvasItem {
public:
    DrawingItem(const ItemContext& context, const char* name, std::function<void(QPainter&)> draw)
        : CanvasItem(context, name), m_draw(std::move(draw)) {}

    void draw(QPainter& painter) override { m_draw(painter); }

private:
    std::function<void(QPainter&)> m_draw;
};

/// Keeps one picture of all its children. Qt's cache is a picture for each item, which would make every frame blend
/// one view's worth of pixels for each layer.
class CachedGroup final : public CanvasItem {
public:
    /// With `Format_RGB32` the children must cover the view.
    CachedGroup(const ItemContext& context, const char* name, QImage::Format format)
        : CanvasItem(context, name), m_format(format) {}

    /// Takes `item` as its topmost child.
    template <class Item>
    Item* add(Item* item) {
        item->setParentItem(this);
        item->setFlag(ItemHasNoContents); // The group draws it, so Qt must not.
        invalidate();
        return item;
    }

    /// Has the children drawn anew in the next frame, and so those of the groups that hold this one.
    void invalidate();

    void draw(QPainter& painter) override;

private:
    void drawChildren(const QPainter& outer);

    QImage::Format m_format;
    QImage m_picture;
    bool m_stale = true;
};

/// Gives `image` the device px of a view of `size` screen px. False if it had them already, and keeps its contents.
bool fitImage(QImage& image, Vec2 size, double pixelRatio, QImage::Format format);

} // namespace graze::ui
