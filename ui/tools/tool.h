#pragma once

#include "canvas/canvas_mode.h"
#include "document/document.h"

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

    /// Tells the user why something was not done.
    std::function<void(const QString&)> complain;
    std::function<void(Glyph)> pickGlyph;

    /// Ends a gesture as one undo entry.
    void commit(const QString& name) const {
        if (const std::optional<Problem> problem = document.commitGesture(name)) {
            complain(toQt(problem->cause));
        }
    }

    /// The layer whose cells are the grid; a default one if the scene has none.
    [[nodiscard]] Layer gridLayer() const {
        return document.activeLayer() >= 0 ? document.scene().layers[document.activeLayer()] : Layer{};
    }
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
    virtual void drag(const PointerEvent& event) = 0;
    virtual void release(const PointerEvent& event) = 0;

    /// `pointer` is where that is over the canvas, if it is. `dragging` says whether a gesture is under way.
    virtual void paint(QPainter& painter, const std::optional<PointerEvent>& pointer, bool dragging) const = 0;

    [[nodiscard]] virtual Qt::CursorShape cursor(const PointerEvent& /*pointer*/) const { return Qt::CrossCursor; }

protected:
    /// A press that strays less than this is a click.
    static bool hasStrayed(const PointerEvent& from, const PointerEvent& to) {
        return (to.screen - from.screen).manhattanLength() >= 4; // screen px
    }

    Workbench& m_bench;
};

} // namespace graze::ui
