#pragma once

#include "canvas/camera.h"

#include <optional>

namespace graze::ui {

/// A grip on the selection, as the canvas shows it. What dragging it does is up to the tool.
struct Handle {
    enum class Style : std::uint8_t { Size, Turn, Point, Add, Hurtbox, Link };

    static constexpr double reach = 7; ///< Screen px from it within which the pointer takes it.

    Vec2 at;
    Qt::CursorShape cursor = Qt::SizeAllCursor;
    Style style = Style::Size;
    std::optional<Vec2> stem = {}; ///< A line joins it to this point.
    Vec2 aside = {};               ///< Screen px by which it is drawn off its place, so as not to hide a small object.
    QString tip = {};
};

} // namespace graze::ui
