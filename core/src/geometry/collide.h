#pragma once

#include "geometry/convex.h"

#include <cstdint>
#include <optional>

// Overlap, distance and sweep of two convex shapes.

namespace graze::core {

struct Separation {
    double distance = infinity; ///< px between the shapes. If negative, the shortest push that parts them.
    Vec2 normal;                ///< Unit length; the way the mover must go to get clear, or farther off.

    [[nodiscard]] bool overlaps() const { return distance < -touchTolerance; }
};

/// Of equally short ways out, `isPreferredWayOut` picks the normal.
[[nodiscard]] Separation separation(const Convex& mover, const Convex& obstacle);

/// More than `touchTolerance` deep in each other.
[[nodiscard]] bool overlaps(const Convex& a, const Convex& b);

/// What met what. The order is that of trust: where hits come at once, a face says most about the surface.
enum class Feature : std::uint8_t {
    Face,
    Curve,
    Corner, ///< Sharp corner on sharp corner, so that either of two faces could be the one that was hit.
};

struct Hit {
    double time = 0; ///< Share of the move, 0 to 1.
    Vec2 normal;     ///< Unit length; points from the obstacle to the mover.
    Feature feature = Feature::Face;
    Vec2 otherNormal; ///< At a `Corner`, the less vertical of the two faces.
    double sunk = 0;  ///< px that the mover is then past the surface: within the tolerance, unless it began inside.
};

/// Where `mover` first meets `obstacle` along `move`. It is a hit only if going on would overlap, so sliding flush
/// along a face is none. A mover that begins inside hits at once if it goes deeper.
[[nodiscard]] std::optional<Hit> sweep(const Convex& mover, Vec2 move, const Convex& obstacle);

/// How far a mover that overlaps `obstacle` must go along the unit vector `way` to be flush, and on what normal.
[[nodiscard]] Separation exitAlong(const Convex& mover, Vec2 way, const Convex& obstacle);

/// The point of `obstacle`'s surface that faces `mover` across `normal`: where two faces meet, the middle.
[[nodiscard]] Vec2 contactPoint(const Convex& mover, const Convex& obstacle, Vec2 normal);

/// A stretch of a line, in shares of its length.
struct Stretch {
    double from = 0;
    double to = 0;
};

/// The part of the segment from `a` to `b` that lies within `margin` px of `shape`.
[[nodiscard]] std::optional<Stretch> stretchWithin(Vec2 a, Vec2 b, const Convex& shape, double margin);

} // namespace graze::core
