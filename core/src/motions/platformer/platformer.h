#pragma once

#include "geometry/vec.h"
#include "model/motion.h"

#include <optional>
#include <vector>

namespace graze::core {

/// Runs, falls, jumps and climbs; with the settings for them, it also uses walls and dashes.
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

    std::optional<double> decel = std::nullopt; ///< Without one, `accel` counts; likewise in the air.
    std::optional<double> airDecel = std::nullopt;
    std::optional<double> fallGravity = std::nullopt;
    double hang = 0; ///< The upright speed under which holding jump halves gravity.
    std::int64_t jumpHold = 0;
    std::optional<double> wallSlide = std::nullopt;
    std::optional<Vec2> wallJump = std::nullopt; ///< Away, and up.
    std::int64_t lock = 8;
    std::optional<double> dash = std::nullopt;
    std::int64_t dashTicks = 9;
    std::int64_t dashes = 1;

    friend bool operator==(const Platformer&, const Platformer&) = default;
};

struct PlatformerState {
    int jumpsUsed;
    int coyote;      ///< Ticks left in which a jump counts as from a floor.
    int buffer;      ///< Ticks left in which a kept press jumps.
    bool jumping;    ///< Rising from a jump.
    bool cutPending; ///< That jump has not been cut short.
    bool pressWaits; ///< The kept press came during a dash, so any jump will do for it.
    bool facesLeft;  ///< Kept only if it has a dash.
    int hold;        ///< Ticks left in which holding jump keeps gravity off.
    int lock;        ///< Ticks left in which `vx` is kept.
    int dashesUsed;
    int dashLeft;       ///< Ticks of the dash that are still to come.
    std::int16_t dashX; ///< -1, 0 or 1; likewise below.
    std::int16_t dashY;

    /// Until the start of the tick after its last.
    [[nodiscard]] bool isDashing() const { return dashX != 0 || dashY != 0; }
};

} // namespace graze::core
