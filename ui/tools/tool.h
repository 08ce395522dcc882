#pragma once

#include "canvas/canvas_mode.h"
#include "canvas/labels.h"
#include "document/document.h"
#include "document/stamp.h"

namespace graze::ui {

struct SnapSettings {
    bool grid = true;
    bool pixels = true;
    bool neighbours = true;
};

/// What all tools work with.
struct Workbench {
    Document& document;
    const Camera& camera;
    SnapSettings snapping;
    Glyph glyph = '#'; ///< What the brush paints.

    Stamp stamp;

    /// Tells the user why something was not done.
    std::function<void(const QString&)> complain;
    std::function<void(Glyph)> pickGlyph;
    std::function<void(QPointF)> showMenu;

    /// Ends a gesture as one undo entry.
    void commit(const QString& name) const;

    /// Says that a stroke is past the `largestStroke`.
    void complainOfSize() const;

    [[nodiscard]] Layer gridLayer() const { return document.gridLayer(); }

    /// The grid's cell there, or the nearest one within the limits.
    [[nodiscard]] Cell cellAt(Vec2 point) const;

    /// Whether the grid's layer may be changed. If not, it says why.
    [[nodiscard]] bool canPaint() const;
};

/// One way to edit with the pointer. A gesture runs from `press` to `release`, and shows itself as a preview.
class Tool {
public:
    explicit Tool(Workbench& bench) : m_bench(bench) {}
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    /// False if no gesture begins here.
    virtual bool press(const PointerEvent& event) = 0;
    virtual void drag(const PointerEvent& /*event*/) {}
    virtual void release(const PointerEvent& event) { drag(event); }

    /// Whether it holds work between gestures, such as a polygon's first points. Only then does it get keys.
    [[nodiscard]] virtual bool isUnfinished() const { return false; }
    virtual void forget() {}
    virtual bool key(int /*key*/) { return false; }

    /// `pointer` is where that is over the canvas, if it is. `dragging` says whether a gesture is under way.
    virtual void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
                       bool dragging) const = 0;

    [[nodiscard]] virtual Qt::CursorShape cursor(const PointerEvent& /*pointer*/) const { return Qt::CrossCursor; }

protected:
    /// A press that strays less than this is a click.
    static bool hasStrayed(const PointerEvent& from, const PointerEvent& to) {
        return (to.screen - from.screen).manhattanLength() >= 4; // screen px
    }

    Workbench& m_bench;
};

} // namespace graze::ui
