#pragma once

#include "analysis/audit/frame_geometry.h"
#include "model/finding.h"

namespace graze::core {

/// What a body must go on to do for a violation to count.
struct Proviso {
    /// Takes each later move, scaled to the time step of the violation's tick. It gives nothing while it cannot tell.
    std::function<std::optional<bool>(Vec2 move)> holdsAfter;
    bool holdsAtEnd = true; ///< If the body is seen no more.
};

/// What a check finds in one tick. Those of one cause in successive ticks merge into a `Finding`.
struct Violation {
    FindingKind kind = FindingKind::Tunnel;
    int object = 0;
    std::optional<Obstacle> other;
    Vec2 at;
    std::function<std::string()> text; ///< Called within the tick, and only if it is a finding's worst so far.
    double size = 0;                   ///< As in `Finding`.
    Tick ticksAgo = 0;                 ///< Since it began, for a fault that takes time to show.
    int lingers = 0;                   ///< The frames that may pass before the next one of the same finding.
    bool isSlight = false;             ///< It is a note, though its kind is not.
    std::optional<Proviso> proviso = {};
    std::string where = {}; ///< The game's line, if it is one of an earlier tick.
};

} // namespace graze::core
