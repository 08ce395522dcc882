#pragma once

#include "document/document.h"

namespace graze::ui {

/// Something that the palette offers whole, such as a player or a switch with its door.
struct ReadyMade {
    QString name;
    QString hint;

    /// Adds it round `centre`, sized to suit `cell`, and selects it.
    std::function<void(Draft& draft, Vec2 centre, Vec2 cell)> add;
};

[[nodiscard]] std::vector<ReadyMade> readyMadeThings();

} // namespace graze::ui
