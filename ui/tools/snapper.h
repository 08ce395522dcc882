#pragma once

#include "tools/tool.h"

namespace graze::ui {

/// Snaps a place to the sides of neighbours, else to the grid's lines, when they are near on screen; else to a whole
/// pixel. Holding Ctrl turns it off.
class Snapper {
public:
    /// `moving` are the objects that must not attract themselves, in order.
    Snapper(const ToolContext& context, Qt::KeyboardModifiers modifiers, std::span<const int> moving = {});

    [[nodiscard]] Vec2 point(Vec2 wanted) const { return wanted + correction(Box::at(wanted)); }

    /// The move nearest to `wanted` that leaves `box` snapped.
    [[nodiscard]] Vec2 shift(const Box& box, Vec2 wanted) const;

    [[nodiscard]] double size(double wanted) const;

    /// In steps of 15 degrees when near one, else whole. From -180 to 180.
    [[nodiscard]] double angle(double wanted) const;

    /// Stands a spike on the solid surface near its base, pointing away from it. False if there is none.
    bool stand(Shape& spike) const;

private:
    [[nodiscard]] Vec2 correction(const Box& box) const;
    [[nodiscard]] bool attracts(const Obstacle& obstacle) const;
    [[nodiscard]] double correctionAlong(const Box& box, Vec2 axis, std::span<const Box> neighbours) const;

    const Level& m_level;
    Layer m_grid;
    double m_zoom;
    SnapSettings m_settings;
    std::span<const int> m_moving;
};

} // namespace graze::ui
