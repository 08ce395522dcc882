#include "geometry/minkowski.h"

#include "geometry/assert.h"

namespace graze::core {
namespace {

/// Corners this close to a face's line belong to it. Above the rounding error of the longest edge allowed.
constexpr double faceThickness = 1e-7; // px

Face faceOfCorners(std::span<const Vec2> corners, Vec2 shift, Vec2 normal) {
    Face face{normal, -infinity, infinity, -infinity};
    for (const Vec2 corner : corners) {
        face.offset = std::max(face.offset, dot(normal, corner + shift));
    }
    for (const Vec2 corner : corners) {
        // With no branch, since the processor cannot guess which corners belong.
        const auto belongs = static_cast<std::size_t>(face.heightOf(corner + shift) >= -faceThickness);
        const double along = cross(normal, corner + shift);
        face.from = std::min(face.from, std::array{infinity, along}[belongs]);
        face.to = std::max(face.to, std::array{-infinity, along}[belongs]);
    }
    return face;
}

} // namespace

Face faceOf(const Convex& shape, Vec2 normal, Vec2 base) {
    if (shape.corners.empty()) {
        return shape.core.min == shape.core.max ? faceOfCorners(std::array{shape.core.min}, -base, normal)
                                                : faceOfCorners(shape.core.corners(), -base, normal);
    }
    return faceOfCorners(shape.corners, shape.origin - base, normal);
}

Minkowski::Minkowski(const Convex& mover, const Convex& obstacle) : m_radius(mover.radius + obstacle.radius) {
    GRAZE_ASSERT(mover.corners.size() <= maxConvexCorners && obstacle.corners.size() <= maxConvexCorners);
    if (mover.corners.empty() && obstacle.corners.empty()) {
        const Box box{obstacle.core.min - mover.core.max, obstacle.core.max - mover.core.min};
        m_faces[0] = {upward, -box.min.y, box.min.x, box.max.x};
        m_faces[1] = {rightward, box.max.x, box.min.y, box.max.y};
        m_faces[2] = {downward, box.max.y, -box.max.x, -box.min.x};
        m_faces[3] = {leftward, -box.min.x, -box.max.y, -box.min.y};
        m_count = 4;
        return;
    }
    for (const Vec2 normal : {upward, rightward, downward, leftward}) {
        addFace(mover, obstacle, normal);
    }
    addSlantedFaces(mover, obstacle, obstacle.corners, 1);
    addSlantedFaces(mover, obstacle, mover.corners, -1);
}

void Minkowski::addFace(const Convex& mover, const Convex& obstacle, Vec2 normal) {
    const Vec2 base = (mover.corners.empty() ? obstacle : mover).core.min;
    const Face still = faceOf(obstacle, normal, base);
    const Face moving = faceOf(mover, -normal, base);
    m_faces[m_count++] = {normal, still.offset + moving.offset, still.from + moving.from, still.to + moving.to};
}

void Minkowski::addSlantedFaces(const Convex& mover, const Convex& obstacle, std::span<const Vec2> corners,
                                double sign) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 edge = corners[(i + 1) % corners.size()] - corners[i];
        if (!isAxisAligned(edge)) {
            addFace(mover, obstacle, perpendicular(unit(edge)) * -sign);
        }
    }
}

} // namespace graze::core
