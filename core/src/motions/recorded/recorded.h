#pragma once

#include "model/motion.h"

// What a game's own code moves, in a trace. Graze knows where it was, and nothing of how it got there.

namespace graze::core {

/// One of the game's bodies, which runs into things.
struct Recorded {
    static constexpr MotionKind kind = MotionKind::Recorded;
    friend bool operator==(const Recorded&, const Recorded&) = default;
};

/// A part of the level that the game has moved, and that nothing blocks.
struct Scenery {
    static constexpr MotionKind kind = MotionKind::Scenery;
    friend bool operator==(const Scenery&, const Scenery&) = default;
};

} // namespace graze::core
