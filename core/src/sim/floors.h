#pragma once

#include "sim/cast.h"

// What a body with a `Gait` can stand on.

namespace graze::core {

/// Tells floors from steeper faces, for one body.
class FloorRule {
public:
    explicit FloorRule(const Body& body);

    /// The upward part of the steepest floor's normal.
    [[nodiscard]] double leastUp() const { return m_steepest.x - 1e-9; }
    [[nodiscard]] bool isFloor(Vec2 normal) const { return looksUp(normal) && -normal.y >= leastUp(); }

    /// How far a floor can fall away over `run` px, and no more than is of any use.
    [[nodiscard]] double greatestDrop(double run) const { return run * m_steepest.y / std::max(m_steepest.x, 0.05); }

private:
    Vec2 m_steepest; ///< The direction of `max_slope`.
};

/// The floors that `body`, were it `at`, would come down on first within `reach` px; with the default, those that it
/// is flush on. Each hit's `time` holds the px to it. They live in the scratch until the next call.
[[nodiscard]] std::span<const Blocker> floorsUnder(const TickContext& tick, int body, Vec2 at,
                                                   double reach = touchTolerance);

/// How many px below a body its floor may be. With a method that stops short, it is on a floor that has
/// `blocked` it, flush or not.
[[nodiscard]] double floorReach(const Body& body, bool blocked);

/// Makes the contacts of a body that ends its move on floors, and says whether it does. It set out for `target`.
bool standOnFloors(const TickContext& tick, int body, Vec2 target, double reach = touchTolerance);

/// A floor to walk along.
struct Support {
    Blocker floor;
    double run = 0;    ///< Horizontal px for which it stays straight, or as good as.
    double height = 0; ///< px from the body to it along its normal: rounding, or a rest of the tolerance.
};

/// The floor that a body flush `at` walks on as it sets out `way` (-1 or 1): of those that go on, the highest.
[[nodiscard]] std::optional<Support> supportAhead(const TickContext& tick, int body, Vec2 at, double way);

/// The same for a floor that the body has just run into.
[[nodiscard]] Support supportOn(const Body& body, Vec2 at, double way, const Blocker& floor);

} // namespace graze::core
