#include "motions/recorded/recorded.h"

#include "model/motion_type.h"

namespace graze::core {

constinit const MotionType recordedMotion{
    .summary = "The game moves it.",
    .defaults = defaultsOf<Recorded>,
    .keys = [](const Motion&) { return arrowKeys; },
};

constinit const MotionType sceneryMotion{
    .summary = "The game moves it, as a part of the level.",
    .defaults = defaultsOf<Scenery>,
    .waypoints = [](const Motion&) { return Waypoints{}; },
};

} // namespace graze::core
