#pragma once

#include "geometry/vec.h"
#include "model/motion.h"

#include <optional>

namespace graze::core {

/// Steps from cell to cell.
struct Grid {
    static constexpr MotionKind kind = MotionKind::Grid;

    std::optional<Vec2> step; ///< px; the first layer's cell if absent.
    std::int64_t repeat = 8;

    friend bool operator==(const Grid&, const Grid&) = default;
};

} // namespace graze::core
