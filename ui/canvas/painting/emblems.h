#pragma once

#include "common/glue.h"
#include "model/object.h"

#include <QColor>
#include <QRectF>

class QPainter;

// The colours and the small drawings by which springs, keys and the like are told apart.

namespace graze::ui {

enum class Emblem : std::uint8_t { None, Enemy, Portal, Lock, Key, Coin, Flag, Spring, Belt, Cracks };

[[nodiscard]] Emblem emblemOf(const Surface& surface);
[[nodiscard]] Emblem emblemOf(const Object& object);

/// Invalid for none.
[[nodiscard]] QColor colorOf(Emblem emblem);

/// Draws it within `area`, in screen px, unless that is too small to read.
void paintEmblem(QPainter& painter, Emblem emblem, const Surface& surface, const QColor& color, const QRectF& area);

} // namespace graze::ui
