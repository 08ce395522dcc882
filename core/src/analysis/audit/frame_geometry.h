#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Whether geometry can be done at that place: it is finite, and not so far out that rounding would show.
[[nodiscard]] bool isWithinReach(Vec2 place);

/// 0 unless the game gave both frames a time, and that rose.
inline double secondsBetween(const Frame& before, const Frame& now) {
    return before.time && now.time ? std::max(0.0, *now.time - *before.time) : 0;
}

/// A frame's posed shapes, with a broad phase over them. Bodies are named by their index in `Level::bodies`, which
/// is also that in the frame. The level and the frame outlive it.
class FrameGeometry {
public:
    /// Given the frame `before`, a body's box in the broad phase also covers where it was then.
    FrameGeometry(const Level& level, const Frame& frame, const FrameGeometry* before = nullptr);
    FrameGeometry(const FrameGeometry&) = delete;
    FrameGeometry& operator=(const FrameGeometry&) = delete;

    const Level& level;
    const Frame& frame;

    [[nodiscard]] int bodyCount() const { return static_cast<int>(m_poses.size()); }

    /// Whether it is in the scene and runs into things: a player, a bouncer or a game's body.
    [[nodiscard]] bool isRunning(int body) const;

    /// Whether it is in the scene, no marker, and within reach.
    [[nodiscard]] bool isPlaced(int body) const { return m_poses[body].hull != nullptr; }

    /// For a body that `isPlaced`.
    [[nodiscard]] Obstacle obstacleOf(int body) const;

    /// Nothing for what is gone, a marker, or unknown here.
    [[nodiscard]] std::optional<Obstacle> find(const Thing& thing) const;

    /// The angle at which an object collides.
    [[nodiscard]] double turnOf(int object) const;

    [[nodiscard]] Meeting meeting(int body, const Obstacle& other) const;

    /// Whether a contact between the two is reported with `body` as its `a`, so that a pair is reported once.
    [[nodiscard]] bool leads(int body, int other) const;

    /// Calls `visit(obstacle, meeting)` for all that `body` could meet in `region`, in no order.
    template <class Visit>
    void forNear(int body, const Box& region, Visit&& visit) const {
        const auto offer = [&](const Obstacle& other) {
            if (const Meeting how = meeting(body, other); how != Meeting::None) {
                visit(other, how);
            }
        };
        level.forStill(region, offer);
        m_tree.query(region, [&](std::uint32_t other) {
            if (static_cast<int>(other) != body) {
                offer(obstacleOf(static_cast<int>(other)));
            }
        });
    }

private:
    std::vector<Placed> m_poses;
    std::vector<Hull> m_turned; ///< Of the bodies whose angle is not that of the level's hull.
    BoxTree m_tree;
};

/// The least distance between two shapes, or less than 0 by the depth of their deepest pieces. It is infinite past
/// `reach`.
[[nodiscard]] Separation apartOf(const Placed& mover, const Placed& obstacle, double reach);

} // namespace graze::core
