#pragma once

#include "common/glue.h"
#include "model/tile_type.h"

#include <QColor>

class QPainter;
class QRectF;

// What each kind of thing looks like. A thing's role shows in its colour unless the user gave it one.

namespace graze::ui {

struct Look {
    QColor fill;
    QColor edge;
    bool dashed = false;

    /// For a drawing on the fill.
    [[nodiscard]] QColor ink() const { return fill.alpha() > 150 ? QColor(0x20, 0x22, 0x28) : edge; }

    friend bool operator==(const Look&, const Look&) = default;
};

inline constexpr QRgb hazardOrange = 0xe08a3c;
inline constexpr QRgb playerBlue = 0x4c9aff;
inline constexpr QRgb switchGold = 0xd9b13b;
inline constexpr QRgb coinYellow = 0xe8c91e;
inline constexpr QRgb portalPurple = 0xb06ee8;
inline constexpr QRgb checkpointTeal = 0x2fb8a6;
inline constexpr QRgb springPink = 0xe070b0;

[[nodiscard]] Look lookOf(const Object& object, bool isDoor);
[[nodiscard]] Look lookOf(const TileType& type);

/// Whether a type has a pattern that tells what it does, such as waves or rungs.
[[nodiscard]] bool hasPattern(const TileType& type);

/// Draws that pattern over one cell.
void paintPattern(QPainter& painter, const TileType& type, const QColor& color, const QRectF& cell);

} // namespace graze::ui
