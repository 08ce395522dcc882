#pragma once

#include "geometry/vec.h"

// The system's trigonometry differs in the last bit between libraries, so runs use only these.
// Angles are degrees, clockwise on screen from +x.

namespace graze::core {

/// The unit vector at an angle; exact at multiples of 90.
[[nodiscard]] Vec2 direction(double degrees);

/// The angle of `vector`, from 0 up to but not including 360. It is 0 for no length.
[[nodiscard]] double angleOf(Vec2 vector);

/// The same angle, from 0 up to but not including 360.
[[nodiscard]] double wrappedAngle(double degrees);

/// The shorter way round between two angles, 0 to 180.
[[nodiscard]] double angleBetween(double a, double b);

/// `vector` turned by the angle whose `direction` is `turn`.
constexpr Vec2 turned(Vec2 vector, Vec2 turn) {
    return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

} // namespace graze::core
