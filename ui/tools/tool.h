#pragma once

#include "canvas/canvas_mode.h"
#include "canvas/painting/labels.h"
#include "document/document.h"
#include "document/ready_made.h"
#include "document/stamp.h"
#include "tools/tool_table.h"

namespace graze::ui {

struct SnapSettings {
    bool grid = true;
    bool pixels = true;
    bool neighbours = true;
};

/// What all tools work with.
struct ToolContext {
    Document& document;
    const Camera& camera;
    SnapSettings snapping;
    Glyph glyph = '#'; ///< What the brush paints.
    Stamp stamp;
    ReadyMade thing; ///< What the palette gave to be placed.

    /// Tells the user why something was not done.
    std::function<void(const QString&)> complain;
    std::function<void(Glyph)> pickGlyph;
    std::function<void(QPointF)> showMenu;
    std::function<void()> thingPlaced;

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
    explicit Tool(ToolContext& context) : m_context(context) {}
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    /// False if no gesture begins here.
    virtual bool press(const PointerEvent& event) = 0;
    virtual void drag(const PointerEvent& /*event*/) {}
    virtual void release(const PointerEvent& event) { drag(event); }

    /// Whether it holds work between gestures, such as a polygon's first points. Only then does it get keys.
    [[nodiscard]] virtual bool isUnfinished() const { return false; }
    virtual void discard() {}
    virtual bool key(int /*key*/) { return false; }

    /// Draws its preview, in screen px. `pointer` is empty while the pointer is off the canvas, and `dragging` says
    /// whether a gesture is under way.
    virtual void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
                       bool dragging) const = 0;

    /// The canvas makes an item of each.
    [[nodiscard]] virtual std::vector<Handle> handles(bool /*dragging*/) const { return {}; }

    [[nodiscard]] virtual Qt::CursorShape cursor(const PointerEvent& /*pointer*/) const { return Qt::CrossCursor; }

protected:
    /// A press that strays less than this is a click.
    static bool hasStrayed(const PointerEvent& from, const PointerEvent& to) {
        return (to.screen - from.screen).manhattanLength() >= 4; // screen px
    }

    /// The dashed outline of what a click would add.
    void paintPreview(QPainter& painter, const Shape& shape) const;

    ToolContext& m_context;
};

} // namespace graze::ui
