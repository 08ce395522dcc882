#pragma once

#include "geometry/hull.h"
#include "model/frame.h"

namespace graze::testing {

using namespace core;

/// All that stands still in a scene, as one list with no index: the obvious version to hold the simulation to.
class PlainLevel {
public:
    struct Item {
        Thing thing;
        Hull hull;
        Vec2 at;
        Surface surface;

        [[nodiscard]] Placed placed() const { return {&hull, at}; }
        [[nodiscard]] bool isWall() const { return surface.solid && !surface.oneWay; }
    };

    explicit PlainLevel(const Scene& scene);

    [[nodiscard]] const std::vector<Item>& items() const { return m_items; }
    /// Whether `shape` overlaps no wall anywhere along `move`.
    [[nodiscard]] bool isFree(const Convex& shape, Vec2 move = {}) const;

private:
    std::vector<Item> m_items;
};

/// A player's or bouncer's shape at a place, with `margin` px added all round.
[[nodiscard]] Convex moverAt(Shape shape, Vec2 at, double margin = 0);

} // namespace graze::testing
