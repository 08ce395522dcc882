#pragma once

#include "geometry/vec.h"
#include "model/motion.h"

#include <optional>

namespace graze::core {

/// Flies straight, and reflects off solids.
struct Bounce {
    static constexpr MotionKind kind = MotionKind::Bounce;

    std::optional<Vec2> velocity; ///< Random if absent.

    friend bool operator==(const Bounce&, const Bounce&) = default;
};

} // namespace graze::core
