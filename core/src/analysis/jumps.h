#pragma once

#include "level/level.h"
#include "motions/platformer/platformer.h"

// What a platformer's jumps do, found by running them.

namespace graze::core {

struct JumpArc {
    enum class Kind : std::uint8_t {
        Held,    ///< Straight up.
        Tap,     ///< One tick of jump, with the direction held from a standstill.
        Running, ///< Held, at full speed.
        Extra,   ///< As `Running`, with further jumps at each apex.
        Dash,    ///< As `Running`, with a dash straight ahead at the apex.
        DashUp,  ///< As `Held`, with a dash upward at the apex.
        Wall,    ///< As `Running`, with a jump off each wall that it meets.
        Spring,  ///< Thrown by a spring, with the direction held.
    };

    Kind kind = Kind::Held;
    int jumps = 1;
    double way = 0;           ///< -1 is left and 1 right.
    std::vector<Vec2> places; ///< The body's, tick by tick, from the last take-off to where it first hits or dies. A
                              ///< spring is no hit.
    bool dies = false;
};

/// One platformer in a level, without the other players and the bouncers, ready to try jumps in.
class JumpTrial {
public:
    JumpTrial(const Level& level, int object);

    /// From the floor below `place` if there is one within `drop` px, else from `place` itself.
    [[nodiscard]] std::vector<JumpArc> arcsFrom(Vec2 place, double drop) const;

    /// From the springs that are nearest to `place`.
    [[nodiscard]] std::vector<JumpArc> springArcs(Vec2 place, std::size_t most) const;

private:
    Level m_level;
    int m_body;
    std::vector<Thing> m_springs;
};

/// A held jump on an endless flat floor.
struct JumpMeasures {
    double height = 0; ///< px
    Tick ticksToApex = 0;
    Tick airTicks = 0;
    double reach = 0; ///< px, at full speed
};

/// None if it has no jump, or does not come down within a minute.
[[nodiscard]] std::optional<JumpMeasures> measureJump(const Platformer& settings);

/// The same settings, with the gravity and the first jump that give this height and time.
[[nodiscard]] Platformer withJumpOf(Platformer settings, double height, Tick ticksToApex);

} // namespace graze::core
