#pragma once

#include "analysis/audit/frame_geometry.h"

namespace graze::core {

/// A solid that a body is against.
struct Abutment {
    Obstacle solid;      ///< Its shape may be used in that tick and the next.
    Vec2 normal;         ///< From the solid to the body.
    double distance = 0; ///< px; less than 0 if they overlap.
    Vec2 move;           ///< px that the solid went in the tick.
    bool turns = false;

    [[nodiscard]] bool isSlope() const { return std::abs(normal.x) > 0.05 && std::abs(normal.y) > 0.05; }
};

/// What is round a body at the end of a tick.
struct Surroundings {
    std::optional<Abutment> floor; ///< Up to 60° steep.
    std::optional<Abutment> ceiling;
    std::optional<Abutment> leftWall;
    std::optional<Abutment> rightWall;
    bool supported = false; ///< Something is under it, if only by a sliver, or the game says so.
    bool atSlope = false;   ///< Any face that it is against is slanted or round.
    bool inside = false;    ///< It is deeper than the tolerance in a solid.
    bool shoved = false;    ///< Something near its way moved, and could have carried, pushed or blocked it.
    bool inField = false;   ///< A ladder, water, a spring or the like was on its way.
    bool atHazard = false;  ///< Or at a goal.
    bool touches = false;   ///< The game reports a touch.

    /// Games seldom record that what a body ran into has killed or stunned it.
    [[nodiscard]] bool mayHaveHurt() const { return atHazard || touches; }

    /// `way` is below 0 for the left.
    [[nodiscard]] const std::optional<Abutment>& wall(double way) const { return way < 0 ? leftWall : rightWall; }
};

struct BodyStep;

[[nodiscard]] Surroundings surroundingsOf(const BodyStep& step);

} // namespace graze::core
