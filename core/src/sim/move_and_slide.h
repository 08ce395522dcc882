#pragma once

#include "sim/floors.h"

namespace graze::core {

/// One tick's move of a swept body that has a `Gait`. On a floor it walks along that, face by face, at its full
/// horizontal speed; in the air it slides, but no steep face ever lifts it. It may pass from one to the other and back.
class MoveAndSlide {
public:
    MoveAndSlide(const TickContext& tick, int body, Vec2 target);

    /// Moves the body. `onFloor` says whether it begins by walking.
    void run(bool onFloor);

private:
    enum class Next : std::uint8_t { Walk, Fly, Stop };

    Next walk();
    Next walkInto(std::span<const Blocker> blockers, Vec2 move, double way);
    void settleOnCurve(double run);
    Next fly();
    bool slipPastCorner(std::span<const Blocker> blockers);
    Next turn(std::optional<Vec2> surface);

    /// The wall, ceiling or steep face along which the rest of the move goes into nothing else that it has hit here.
    [[nodiscard]] std::optional<Vec2> surfaceToFollow() const;
    [[nodiscard]] bool undoesClimb(Vec2 rest, Vec2 slide, Vec2 normal) const;
    [[nodiscard]] Vec2 slideAlong(Vec2 rest, Vec2 normal) const;

    /// Goes the share of `move` to `blockers`, and ends flush with them.
    void advance(std::span<const Blocker> blockers, Vec2 move, double shareOfRest);
    void report(const Blocker& blocker, Vec2 rest) const;

    const TickContext& m_tick;
    int m_index;
    const Body& m_body;
    FloorRule m_rule;
    Vec2& m_velocity;
    std::vector<Vec2>& m_normals; ///< Of all that it has hit in the air without moving on.
    Vec2 m_at;
    Vec2 m_target;
    Vec2 m_arrivalTarget; ///< The target with which it came to where it is.
    Box m_wantedBox;
    std::optional<Support> m_nextSupport; ///< A floor that it has just walked into.
    std::optional<Vec2> m_edge;           ///< Where it last walked off a floor.
    double m_time = 0;
    bool m_slipped = false;
};

} // namespace graze::core
