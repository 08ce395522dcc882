#pragma once

#include "geometry/convex.h"

namespace graze::core {

/// The side of a convex core that lies farthest along `normal`. At a corner it has no length.
struct Face {
    Vec2 normal;       ///< Unit length, outward.
    double offset = 0; ///< `dot(normal, p)` for every point p of it.
    double from = 0;   ///< Its extent along `perpendicular(normal)`.
    double to = 0;

    /// Positive in front of the face, negative behind it.
    [[nodiscard]] double heightOf(Vec2 point) const { return dot(normal, point) - offset; }
    [[nodiscard]] Vec2 pointAt(double along) const { return normal * offset + perpendicular(normal) * along; }
};

/// The face of `shape`'s core along `normal`, measured from `base` so that far-away shapes lose no precision.
[[nodiscard]] Face faceOf(const Convex& shape, Vec2 normal, Vec2 base);

/// Every move that would put `mover` in `obstacle`: a convex core with a radius. It turns each question about two
/// shapes into one about a point. The four upright faces are always there, if only as corners.
class Minkowski {
public:
    Minkowski(const Convex& mover, const Convex& obstacle);

    [[nodiscard]] std::span<const Face> faces() const { return {m_faces.data(), m_count}; }
    [[nodiscard]] double radius() const { return m_radius; }

private:
    void addFace(const Convex& mover, const Convex& obstacle, Vec2 normal);
    void addSlantedFaces(const Convex& mover, const Convex& obstacle, std::span<const Vec2> corners, double sign);

    union { // So that they are not all zeroed first, which would cost more than most tests do.
        std::array<Face, 4 + 2 * maxConvexCorners> m_faces;
    };
    std::size_t m_count = 0;
    double m_radius;
};

} // namespace graze::core
