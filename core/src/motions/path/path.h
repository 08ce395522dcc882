#pragma once

#include "geometry/vec.h"
#include "model/motion.h"

#include <vector>

namespace graze::core {

/// Follows its points, whatever is in the way.
struct Path {
    static constexpr MotionKind kind = MotionKind::Path;

    std::vector<Vec2> points; ///< From where the object is placed, after an implied [0, 0].
    double speed = 1;
    bool loop = false;

    friend bool operator==(const Path&, const Path&) = default;
};

struct PathState {
    double travelled; ///< px into the round trip.
};

} // namespace graze::core
