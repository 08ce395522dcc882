#pragma once

#include "level/level.h"

// The input of a run as one lane for each button, and the edits of a lane.

namespace graze::ui {

using namespace core;

/// An inclusive range of ticks.
struct TickSpan {
    Tick first = 0;
    Tick last = -1;

    [[nodiscard]] bool empty() const { return first > last; }
};

struct Lane {
    std::string name;
    std::optional<Key> key = {}; ///< None for the pointer, and for a button that no motion uses.
    bool isPointer = false;

    [[nodiscard]] bool isHeld(const InputTrack::Line& line) const;

    /// The spans in which the button is held that overlap `range`, unclipped.
    [[nodiscard]] std::vector<TickSpan> barsIn(const InputTrack& inputs, TickSpan range) const;

    /// Releases the button in `cleared`, then holds it in `held`. Ticks before the first are ignored.
    [[nodiscard]] InputTrack edited(InputTrack inputs, TickSpan cleared, TickSpan held) const;
};

/// For the keys that the level's players use, unless that is null, and for all that `inputs` holds.
[[nodiscard]] std::vector<Lane> lanesOf(const Level* level, const InputTrack& inputs);

} // namespace graze::ui
