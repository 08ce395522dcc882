#pragma once

#include "tools/tool.h"

#include <QCoreApplication>

namespace graze::ui {

/// Paints, erases or fills the cells of the active layer. The right button erases and Alt picks a cell's type; with
/// the brush and the eraser, Shift drags a line and Ctrl+Shift a rectangle.
class TileTool final : public Tool {
    Q_DECLARE_TR_FUNCTIONS(TileTool)

public:
    enum class Kind : std::uint8_t { Brush, Line, Rectangle, Fill, Erase, Pick };

    TileTool(Workbench& bench, Kind kind) : Tool(bench), m_kind(kind) {}

    bool press(const PointerEvent& event) override;
    void drag(const PointerEvent& event) override;
    void release(const PointerEvent& event) override;
    void paint(QPainter& painter, Labels& labels, const std::optional<PointerEvent>& pointer,
               bool dragging) const override;

private:
    [[nodiscard]] CellRange fillLimit(const Layer& layer, Cell start) const;

    [[nodiscard]] bool fill(Draft draft) const;
    [[nodiscard]] QString strokeName() const;

    Kind m_kind;
    Draft m_start; ///< With a layer to paint on.
    int m_layer = 0;
    Glyph m_glyph = emptyGlyph;
    Cell m_first;
    Cell m_last;
    Kind m_stroke = Kind::Brush; ///< What the modifiers made of `m_kind`.
};

} // namespace graze::ui
