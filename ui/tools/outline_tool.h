#pragma once

#include "tools/tool.h"

#include <QCoreApplication>

namespace graze::ui {

/// Clicks out a polygon or a polyline. Enter, the right button, or a click on the last point (or a polygon's first)
/// ends it; Backspace takes back a point.
class OutlineTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(OutlineTool)

public:
    OutlineTool(Workbench& bench, ShapeKind kind) : Tool(bench), m_kind(kind) {}

    bool press(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] bool isUnfinished() const override { return !m_points.empty(); }
    void forget() override { m_points.clear(); }
    bool key(int key) override;

private:
    [[nodiscard]] bool endsAt(const PointerEvent& event) const;
    void finish();

    ShapeKind m_kind;
    Polygon m_points;
};

} // namespace graze::ui
