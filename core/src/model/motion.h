#pragma once

#include "geometry/vec.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Speeds are px a tick, accelerations px a tick², times ticks. The defaults are part of the scene format.

namespace graze::core {

enum class Method : std::uint8_t { Swept, Axis, AxisSnap, Pixel, Overlap };

struct Still {
    friend bool operator==(const Still&, const Still&) = default;
};

struct Bounce {
    std::optional<Vec2> velocity; ///< Random if absent.
    friend bool operator==(const Bounce&, const Bounce&) = default;
};

struct Pointer {
    Method method = Method::Overlap;
    friend bool operator==(const Pointer&, const Pointer&) = default;
};

struct Grid {
    std::optional<Vec2> step; ///< px; the first layer's cell if absent.
    std::int64_t repeat = 8;
    friend bool operator==(const Grid&, const Grid&) = default;
};

struct Walk {
    Method method = Method::Swept;
    double speed = 2;
    std::optional<double> accel;
    bool normalize = false;
    friend bool operator==(const Walk&, const Walk&) = default;
};

struct Platformer {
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

struct Orbit {
    Method method = Method::Swept;
    std::string around; ///< A circle's id.
    double speed = 1;   ///< degrees a tick
    double gravity = 0.8;
    std::vector<double> jumps{12, 8};
    friend bool operator==(const Orbit&, const Orbit&) = default;
};

struct Recycle {
    std::string runner;    ///< An orbit body's id.
    double nearAngle = 10; ///< degrees
    double farAngle = 25;  ///< degrees
    bool shuffle = false;
    friend bool operator==(const Recycle&, const Recycle&) = default;
};

struct Path {
    std::vector<Vec2> points; ///< From where the object is placed, after an implied [0, 0].
    double speed = 1;
    bool loop = false;
    friend bool operator==(const Path&, const Path&) = default;
};

using Motion = std::variant<Still, Bounce, Pointer, Grid, Walk, Platformer, Orbit, Recycle, Path>;

/// In the order of `Motion`'s alternatives.
enum class MotionKind : std::uint8_t { Still, Bounce, Pointer, Grid, Walk, Platformer, Orbit, Recycle, Path };

inline MotionKind kindOf(const Motion& motion) {
    return static_cast<MotionKind>(motion.index());
}

/// Driven by input.
constexpr bool isPlayer(MotionKind kind) {
    return kind >= MotionKind::Pointer && kind <= MotionKind::Orbit;
}

/// A player or a bouncer: the bodies that run into things.
constexpr bool isMover(MotionKind kind) {
    return kind == MotionKind::Bounce || isPlayer(kind);
}

/// With its defaults.
template <std::size_t Index = 0>
Motion motionOf(MotionKind kind) {
    if constexpr (Index + 1 < std::variant_size_v<Motion>) {
        if (static_cast<std::size_t>(kind) != Index) {
            return motionOf<Index + 1>(kind);
        }
    }
    return Motion(std::in_place_index<Index>);
}

} // namespace graze::core
