#pragma once

#include "tools/tool.h"

#include <QCoreApplication>

namespace graze::ui {

/// Paints, erases or fills the cells of the active layer. The right button erases and Alt picks a cell's type; with
/// the brush and the eraser, Shift drags a line and Ctrl+Shift a rectangle.
class TileTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(TileTool)

public:
    enum class Kind : std::uint8_t { Brush, Erase, Fill };

    TileTool(Workbench& bench, Kind kind) : Tool(bench), m_kind(kind) {}

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, const std::optional<PointerEvent>& pointer, bool dragging) const override;

private:
    [[nodiscard]] Cell cellUnder(const PointerEvent& event) const;
    [[nodiscard]] CellRange fillLimit(const Layer& layer, Cell start) const;
    [[nodiscard]] bool canPaint() const;
    void complainOfSize() const;

    Kind m_kind;
    Draft m_start; ///< With a layer to paint on.
    int m_layer = 0;
    Glyph m_glyph = emptyGlyph;
    Cell m_first;
    Cell m_last;
    Qt::KeyboardModifiers m_modifiers;
};

} // namespace graze::ui
