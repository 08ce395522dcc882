#pragma once

#include "tools/tool.h"

#include <QCoreApplication>

namespace graze::ui {

/// Measures a drag in pixels, cells and degrees. The result stays until the next one, or Esc.
class RulerTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(RulerTool)

public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] bool isUnfinished() const override { return m_from != m_to; }
    void forget() override { m_to = m_from; }
    bool key(int key) override;

private:
    Vec2 m_from;
    Vec2 m_to;
};

} // namespace graze::ui
