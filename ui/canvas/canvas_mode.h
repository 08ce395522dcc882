#pragma once

#include "canvas/camera.h"
#include "canvas/object_painter.h"

class QKeyEvent;

namespace graze::ui {

/// A press, move or release of the mouse or of one finger.
struct PointerEvent {
    Vec2 at; ///< In the world.
    QPointF screen;
    Qt::MouseButton button = Qt::NoButton; ///< The one that went down or up, or that is being dragged with.
    Qt::KeyboardModifiers modifiers;
};

/// Whoever has the canvas: the editor's tools, or a run. The canvas itself only pans and zooms.
class CanvasMode {
public:
    CanvasMode() = default;
    CanvasMode(const CanvasMode&) = delete;
    CanvasMode& operator=(const CanvasMode&) = delete;
    virtual ~CanvasMode() = default;

    virtual void press(const PointerEvent& event) = 0;
    virtual void move(const PointerEvent& event) = 0;
    virtual void release(const PointerEvent& event) = 0;

    /// A key went down or up. Says whether it was used.
    virtual bool key(const QKeyEvent& event) = 0;

    /// Whether it wants a key that would otherwise be a shortcut.
    [[nodiscard]] virtual bool claims(const QKeyEvent& /*event*/) const { return false; }

    /// Focus went elsewhere, so no release will come for what is held.
    virtual void letGo() = 0;

    /// The pointer left the canvas.
    virtual void leave() {}

    [[nodiscard]] virtual Qt::CursorShape cursor() const = 0;

    /// The tick to draw the bodies at, or null to draw them where they were placed.
    [[nodiscard]] virtual const Frame* frame() const { return nullptr; }
    [[nodiscard]] virtual std::vector<Flinch> flinches() const { return {}; }

    /// Draws over the scene. The banner is its line of words at the top.
    virtual void paint(QPainter& painter, bool withBanner) = 0;
};

} // namespace graze::ui
