#pragma once

#include "canvas/handle.h"
#include "canvas/painting/object_painter.h"

#include <functional>

class QKeyEvent;

namespace graze::ui {

class Labels;

/// A press, move or release of the mouse or of one finger.
struct PointerEvent {
    Vec2 at; ///< In the world.
    QPointF screen;
    Qt::MouseButton button = Qt::NoButton; ///< The one that went down or up, or that is being dragged with.
    Qt::KeyboardModifiers modifiers;
};

/// The order of the canvas's items, bottom first. Of those at one depth, the later is on top.
enum class Depth : std::uint8_t {
    Scenery,
    Crowd,
    Results,
    UnderSelection,
    Hover,
    Selection,
    OverSelection,
    Handles,
    Tool,
    Pan
};

/// A drawing over the level, which the canvas makes an item of.
struct OverlaySpec {
    const char* name;
    Depth depth;
    std::function<void(QPainter&, Labels&)> paint;
    std::function<bool()> isShown = {}; ///< Empty for always.
};

/// A line of words at the top of the view.
struct Banner {
    QString text;
    QColor color;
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

    /// Wherever no handle is under the pointer.
    [[nodiscard]] virtual Qt::CursorShape cursor() const = 0;

    /// The tick to draw the bodies at, or null to draw them where they were placed.
    [[nodiscard]] virtual const Frame* frame() const { return nullptr; }
    [[nodiscard]] virtual std::vector<Flinch> flinches() const { return {}; }

    /// Asked once, when it is given the canvas.
    [[nodiscard]] virtual std::vector<OverlaySpec> overlaySpecs() = 0;

    [[nodiscard]] virtual Banner banner() const { return {}; }
    [[nodiscard]] virtual bool showsSelection() const { return true; }
    [[nodiscard]] virtual std::vector<Handle> handles() const { return {}; }

    /// Whether a click at `point` would select an object that is there, which then lights up under the pointer.
    [[nodiscard]] virtual bool selectsAt(Vec2 /*point*/) const { return false; }
};

/// Takes no input.
class PassiveMode : public CanvasMode {
public:
    void press(const PointerEvent& /*event*/) override {}
    void move(const PointerEvent& /*event*/) override {}
    void release(const PointerEvent& /*event*/) override {}
    bool key(const QKeyEvent& /*event*/) override { return false; }
    void letGo() override {}
    [[nodiscard]] Qt::CursorShape cursor() const override { return Qt::ArrowCursor; }
};

} // namespace graze::ui
