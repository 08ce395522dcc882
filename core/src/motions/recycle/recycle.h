#pragma once

#include "model/motion.h"

namespace graze::core {

/// A spike on a circle that moves on once an orbiting runner has passed it.
struct Recycle {
    static constexpr MotionKind kind = MotionKind::Recycle;

    std::string runner;    ///< An orbit body's id.
    double nearAngle = 10; ///< degrees
    double farAngle = 25;  ///< degrees
    bool shuffle = false;

    friend bool operator==(const Recycle&, const Recycle&) = default;
};

struct RecycleState {
    double bearing; ///< Degrees round the circle.
};

} // namespace graze::core
