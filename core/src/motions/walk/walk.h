#pragma once

#include "model/motion.h"

#include <optional>

namespace graze::core {

/// Walks in eight directions, as seen from above.
struct Walk {
    static constexpr MotionKind kind = MotionKind::Walk;

    Method method = Method::Swept;
    double speed = 2;
    std::optional<double> accel;
    bool normalize = false;

    friend bool operator==(const Walk&, const Walk&) = default;
};

} // namespace graze::core
