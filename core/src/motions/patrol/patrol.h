#pragma once

#include "model/motion.h"

namespace graze::core {

/// An enemy that walks to and fro.
struct Patrol {
    static constexpr MotionKind kind = MotionKind::Patrol;

    double speed = 1; ///< Below 0, it starts to the left.
    double gravity = 0.25;
    double maxFall = 8;
    bool ledges = true;

    friend bool operator==(const Patrol&, const Patrol&) = default;
};

} // namespace graze::core
