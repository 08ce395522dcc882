#pragma once

#include "sim/tick_context.h"

// What stands in a body's way. These only look: they move nothing and make no contact.

namespace graze::core {

/// How far from a corner to look what lies beside it.
inline constexpr double cornerProbe = 1e-3; // px

/// Only such faces of a one-way solid block.
inline bool looksUp(Vec2 normal) {
    return normal.y < -1e-9;
}

/// Which pieces of path objects a cast goes through.
enum class PathsPassed : std::uint8_t {
    None,
    Overlapped, ///< Those that the body begins in: they have yet to push it.
    All,
};

struct ShapeCast {
    int body = 0;
    Vec2 from;
    Vec2 move;
    bool descending = false;     ///< Otherwise one-way solids block only with their slopes.
    bool passesBouncers = false; ///< Bouncers in flight meet each other by relative motion instead.
    bool passesMovers = false;   ///< A pushed body is not crushed against one that could make way.
    bool keepsCurves = false;    ///< Also when a face is hit at the same time.
    bool passesOneWay = false;
    PathsPassed passesPaths = PathsPassed::None;
    double leastUp = 0; ///< A one-way solid's curve blocks only where its normal points up so much: it is no wall.
    int except = -1;    ///< The body that pushes it.

    /// The part of the tick that the move takes. Only a cast that has one is a real move, whose tests are recorded.
    std::optional<Stretch> during = {};
};

/// The hits that stop `cast` first, all at one time, or none. Those on buried faces, which only seams have, are left
/// out. The result lives in the scratch until the next cast.
[[nodiscard]] std::span<const Blocker> firstBlockers(const TickContext& tick, const ShapeCast& cast);

/// Whether a hit on a piece of a platform is a landing: on a face that looks up, and from outside of it all.
[[nodiscard]] bool isLanding(const TickContext& tick, const ShapeCast& cast, const Blocker& platform);

/// Whether `cast` leaves out that piece of a solid.
[[nodiscard]] bool isPassed(const TickContext& tick, const ShapeCast& cast, const Obstacle& obstacle,
                            const Convex& piece);
/// As the next, without the solids that `cast` leaves out.
[[nodiscard]] bool isFree(const TickContext& tick, const ShapeCast& cast, Vec2 at);

/// Whether `body` could be `at` without overlapping a solid that is not one-way.
[[nodiscard]] bool isFree(const TickContext& tick, int body, Vec2 at);

/// The solids, not one-way, that `body` would overlap `at`, in scene order. They live in the scratch until the next
/// call.
[[nodiscard]] std::span<const Obstacle> solidsAt(const TickContext& tick, int body, Vec2 at);

/// As `solidsAt`, and the one-way solids that the move down from `from` to `at` would have landed on.
/// With `noted`, its tests are recorded.
[[nodiscard]] std::span<const Obstacle> solidsEntered(const TickContext& tick, int body, Vec2 from, Vec2 at,
                                                      bool noted = false);

/// `at`, with the coordinate along an upright or level `normal` set so that `body` is exactly flush with `obstacle`.
/// It is computed from the face and not from a time, which would leave noise. Other normals change nothing.
[[nodiscard]] Vec2 flushWith(const Body& body, Vec2 at, Vec2 normal, const Box& obstacle);

/// Where a body `at` the place of a hit is exactly flush, unless that would press it into what is on its other side.
[[nodiscard]] Vec2 restingPlace(const TickContext& tick, int body, Vec2 at, const Blocker& blocker);

/// The contact of a body that is `at` the place of a hit and had `rest` still to go.
[[nodiscard]] Contact blockContact(const Body& body, Vec2 at, Vec2 rest, const Blocker& blocker);

} // namespace graze::core
