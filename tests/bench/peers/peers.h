#pragma once

#include "level/level.h"

#include <functional>

// Other engines, set up with a level of upright rects and circles: its bouncers with their velocities, its still
// objects, and its bounds as four walls. Nothing turns, rubs or sleeps, and hits lose no speed.

namespace graze::testing {

/// Plays one tick.
using Ticker = std::function<void()>;

/// With its spatial hash of cells of that many px, or else with its tree.
[[nodiscard]] Ticker chipmunkOf(const core::Level& level, std::optional<double> hashCell);
[[nodiscard]] Ticker box2dOf(const core::Level& level);

struct PeerShape {
    core::Box box;
    bool round = false;
    std::optional<Vec2> velocity; ///< px a tick; absent if it is still.
};

inline std::vector<PeerShape> shapesOf(const core::Level& level) {
    using namespace core;
    std::vector<PeerShape> shapes;
    level.scene().objects.forEach([&](int index, const Object& object) {
        const int body = level.bodyOf(index);
        shapes.push_back({level.objects().hullOf(index).bounds().movedBy(object.shape.at),
                          object.shape.kind == ShapeKind::Circle,
                          body >= 0 ? std::optional(level.bodies()[body].startVelocity) : std::nullopt});
    });
    if (const std::optional<Rect>& bounds = level.scene().world.bounds) {
        constexpr double thickness = 1000; // px: more than any body moves in a tick
        const Box in = bounds->box();
        const Box out = in.grown(thickness);
        shapes.push_back({{out.min, {in.min.x, out.max.y}}});
        shapes.push_back({{out.min, {out.max.x, in.min.y}}});
        shapes.push_back({{{in.max.x, out.min.y}, out.max}});
        shapes.push_back({{{out.min.x, in.max.y}, out.max}});
    }
    return shapes;
}

} // namespace graze::testing
