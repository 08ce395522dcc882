#pragma once

#include "document/document.h"

namespace graze::ui {

/// How the tool finds a thing's place.
enum class Placing : std::uint8_t {
    Free,    ///< Its sides snap, as any object's do.
    OnGrid,  ///< Each of its objects fills whole cells, or sits in the middle of them.
    OnFloor, ///< Likewise, and stands on the floor below.
    Itself,  ///< It is given the pointer's place.
};

/// Something that the palette offers whole, such as a player or a switch with its door.
struct ReadyMade {
    QString name;
    QString hint;

    /// Adds it round `centre`, sized to suit `cell`, and selects it.
    std::function<void(Draft& draft, Vec2 centre, Vec2 cell)> add;

    Placing placing = Placing::Free;
};

[[nodiscard]] std::vector<ReadyMade> readyMadeThings();

} // namespace graze::ui
