#pragma once

#include "tools/handles.h"

#include <QCoreApplication>

namespace graze::ui {

/// Selects by click or rubber band, moves what is selected, and drags its handles.
class SelectTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(SelectTool)

public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] Qt::CursorShape cursor(const PointerEvent& pointer) const override;

private:
    [[nodiscard]] std::optional<Handle> handleAt(const PointerEvent& event) const;
    void pressRight(const PointerEvent& event);
    [[nodiscard]] Draft moved(const PointerEvent& event) const;

    PointerEvent m_pressed;
    Draft m_start;
    std::optional<Handle> m_handle;
    std::optional<int> m_grabbed; ///< With neither this nor a handle, the drag is a rubber band.
    bool m_strayed = false;
};

} // namespace graze::ui
