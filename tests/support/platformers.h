#pragma once

#include "motions/path/path.h"
#include "motions/platformer/platformer.h"
#include "support/scenes.h"

// What the platformer's examples are built from.

namespace graze::testing {

inline constexpr std::array allMethods{Method::Swept, Method::Axis, Method::AxisSnap, Method::Pixel, Method::Overlap};
inline constexpr std::array moverKinds{ShapeKind::Rect, ShapeKind::Circle, ShapeKind::Capsule};

/// "p", a platformer of 12 × 12 px.
[[nodiscard]] inline Part hero(double x, double y, Platformer settings = {}) {
    return player(x, y, std::move(settings));
}

/// "p", a platformer 12 px wide with the middle of its underside at `foot`. A capsule is 20 px tall.
[[nodiscard]] inline Part heroOn(Vec2 foot, ShapeKind kind, Platformer settings = {}) {
    switch (kind) {
    case ShapeKind::Circle: return circle("p", foot.x, foot.y - 6, 6).moving(std::move(settings));
    case ShapeKind::Capsule: return capsule("p", foot.x - 6, foot.y - 20, 12, 20).moving(std::move(settings));
    default: return hero(foot.x - 6, foot.y - 12, std::move(settings));
    }
}

/// "floor", whose top is at y 64: a `hero` stands on it at y 52.
[[nodiscard]] inline Part flatFloor() {
    return rect("floor", -500, 64, 1000, 16);
}

/// "lift", of 48 × 8 px.
[[nodiscard]] inline Part lift(double x, double y, Polygon points, double speed) {
    return rect("lift", x, y, 48, 8).moving(Path{std::move(points), speed});
}

} // namespace graze::testing
