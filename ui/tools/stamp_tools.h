#pragma once

#include "canvas/tile_painter.h"
#include "tools/tool.h"

#include <QCoreApplication>

// The tools for blocks of cells.

namespace graze::ui {

/// Drags out a block of cells on the active layer. A drag that begins in the block moves its cells.
class CellSelectTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(CellSelectTool)

public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;
    [[nodiscard]] Qt::CursorShape cursor(const PointerEvent& pointer) const override;

private:
    Draft m_start;
    Cell m_first;
    std::optional<Stamp> m_lifted; ///< The cells that are being moved.
};

/// Paints the workbench's stamp. A drag repeats it side by side.
class StampTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(StampTool)

public:
    using Tool::Tool;

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    /// Of a stamp whose middle is under the pointer.
    [[nodiscard]] Cell topLeftAt(const PointerEvent& event) const;

    Cell m_first;
    Cell m_last; ///< In stamps from the first.
    mutable TilePainter m_ghostPainter;
};

} // namespace graze::ui
