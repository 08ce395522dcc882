#pragma once

#include <QColor>
#include <QIcon>

namespace graze::ui {

struct Theme {
    QColor window, panel, field, fieldLine, line, hover, selected, text, muted, accent, warning;
    QColor canvas, outside, grid, solid, solidEdge, ink, emphasis, labelBack;
    QColor tapArc, laterArc; ///< Of a tapped jump, and of those after the first.
    int edgeLightness;       ///< Of a coloured shape's outline, as a percentage of its fill's.
    int darkening;           ///< See `legible`; a percentage too.

    /// The theme that was last applied.
    static const Theme& current();
    static const Theme& dark();
    static const Theme& light();

    /// Sets the application's palette and style sheet.
    void apply() const;
};

/// The colour of active segments, which nothing else uses.
inline constexpr QRgb activeRed = 0xffff0000;
inline constexpr QRgb hitTint = 0xffff8888;
inline constexpr QRgb passGreen = 0x35b98b;
inline constexpr QRgb failRed = 0xf87171;

/// One of the built-in SVG icons, drawn in the theme's text colour at whatever size is asked for.
[[nodiscard]] QIcon icon(const QString& name);

/// A colour that was picked for the dark theme, made dark enough for the light one if that is on.
[[nodiscard]] QColor legible(QRgb color);

[[nodiscard]] QColor withAlpha(QColor color, int alpha);

} // namespace graze::ui
