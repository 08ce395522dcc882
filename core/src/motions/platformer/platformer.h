#pragma once

#include "model/motion.h"

#include <optional>
#include <vector>

namespace graze::core {

/// Runs, falls, jumps and climbs.
struct Platformer {
    static constexpr MotionKind kind = MotionKind::Platformer;

    Method method = Method::Swept;
    double speed = 2;
    std::optional<double> accel;
    std::optional<double> airAccel;
    double gravity = 0.25;
    double maxFall = 8;
    std::vector<double> jumps{5};
    double jumpCut = 0.5;
    std::int64_t coyote = 6;
    std::int64_t buffer = 6;
    double corner = 4;    ///< px
    double maxSlope = 50; ///< degrees
    double climb = 1.5;

    friend bool operator==(const Platformer&, const Platformer&) = default;
};

struct PlatformerState {
    int jumpsUsed;
    int coyote;      ///< Ticks left in which a jump counts as from a floor.
    int buffer;      ///< Ticks left in which a kept press jumps.
    bool jumping;    ///< Rising from a jump.
    bool cutPending; ///< That jump has not been cut short.
};

} // namespace graze::core
