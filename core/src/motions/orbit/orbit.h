#pragma once

#include "geometry/vec.h"
#include "model/motion.h"

#include <vector>

namespace graze::core {

/// Runs round a circle, and jumps away from it.
struct Orbit {
    static constexpr MotionKind kind = MotionKind::Orbit;

    Method method = Method::Swept;
    std::string around; ///< A circle's id.
    double speed = 1;   ///< degrees a tick
    double gravity = 0.8;
    std::vector<double> jumps{12, 8};

    friend bool operator==(const Orbit&, const Orbit&) = default;
};

struct OrbitState {
    double bearing; ///< Degrees round the circle.
    double height;  ///< px above the circle.
    double force;   ///< px a tick away from the circle.
    int jumpsUsed;
};

/// An angle of `offset` that is whole wherever only rounding kept it from being so: quadrants begin at whole angles.
[[nodiscard]] double bearingOf(Vec2 offset);

} // namespace graze::core
