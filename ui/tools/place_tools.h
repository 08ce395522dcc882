#pragma once

#include "document/ready_made.h"
#include "tools/tool.h"

#include <QCoreApplication>

// The tools that add objects.

namespace graze::ui {

/// Drags out a rect, a circle, a capsule or a spike. A click places one of a usual size.
class ShapeTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(ShapeTool)

public:
    ShapeTool(Workbench& bench, ShapeKind kind) : Tool(bench), m_kind(kind) {}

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
    Q_DECLARE_TR_FUNCTIONS(ThingTool)

public:
    /// `done` is called after each one that is placed.
    ThingTool(Workbench& bench, std::function<void()> done) : Tool(bench), m_done(std::move(done)) {}

    void setThing(ReadyMade thing) { m_thing = std::move(thing); }

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    [[nodiscard]] Draft placed(Draft draft, const PointerEvent& event) const;

    std::function<void()> m_done;
    ReadyMade m_thing;
    Draft m_start;
};

} // namespace graze::ui
