#pragma once

#include "model/motion.h"

namespace graze::core {

/// Goes to where the pointer is.
struct Pointer {
    static constexpr MotionKind kind = MotionKind::Pointer;

    Method method = Method::Overlap;

    friend bool operator==(const Pointer&, const Pointer&) = default;
};

} // namespace graze::core
