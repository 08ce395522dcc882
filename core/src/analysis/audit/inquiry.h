#pragma once

#include "analysis/audit/stage.h"
#include "model/finding.h"

namespace graze::core {

/// The corners of a way, as moves from its start. The first is no move.
using Way = std::vector<Vec2>;

/// Convex pieces that a body is sure to have covered as it went from where they are by `move`.
struct Traveller {
    std::vector<Convex> pieces;
    Vec2 move;
    Way via; ///< The whole way that it reported, or empty.

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] Way straight() const { return {{}, move}; }

    /// Every way that it may have taken: the reported one, the straight one, x then y, and y then x.
    [[nodiscard]] std::vector<Way> ways() const;
};

/// A fault as one tick shows it.
struct Sighting {
    FindingKind kind = FindingKind::Tunnel;
    int object = 0;
    std::optional<Obstacle> other;
    Vec2 at;
    std::function<std::string()> text; ///< Asked within the tick, and only if the fault is new.
    Tick ticksAgo = 0;                 ///< Since it began, for a fault that takes time to show.
};

/// What the audit remembers of a body from tick to tick.
struct BodyHistory {
    bool dropping = false;      ///< `down` was held since it last stood.
    bool settled = false;       ///< It came from above into a floor, by no more than the tolerance.
    Vec2 move;                  ///< In the last tick.
    std::array<int, 2> turns{}; ///< Ticks in a row in which it turned round, on x and on y.
};

/// One body in one tick, with the questions that all checks ask.
struct Inquiry {
    const Stage* before = nullptr; ///< Null in a run's first frame.
    const Stage& now;
    int body = 0;
    double tolerance = 0; ///< px; above the rounding of the geometry.

    /// Where it was in the very tick before, if that is known.
    std::optional<Obstacle> start;

    [[nodiscard]] const BodyFrame& state() const { return now.frame.bodies[body]; }
    [[nodiscard]] const Object& object() const { return *now.level.bodies()[body].source; }
    [[nodiscard]] Placed end() const { return now.obstacleOf(body).shape; }
    [[nodiscard]] std::string nameOf(const Thing& thing) const;

    /// Whether a thing of this tick was in the same place and form before, and has no `via`.
    [[nodiscard]] bool stoodStill(const Obstacle& other) const;

    /// Needs a `start`. The way out of a solid is no travel, so what lies on it is not held against the body.
    [[nodiscard]] bool startsInside() const;

    /// Needs a `start`. One that turned or changed shape is sure only of a disc inside it.
    [[nodiscard]] Traveller traveller() const;

    [[nodiscard]] Sighting sighting(FindingKind kind, const Obstacle& other, Vec2 at,
                                    std::function<std::string()> text) const {
        return {kind, state().object, other, at, std::move(text)};
    }
};

/// Whether the tick is not held against that body, because it died or was teleported.
[[nodiscard]] bool isExcused(const Frame& frame, int body);

inline bool isInside(const Placed& shape, const Obstacle& other, double tolerance) {
    return apartOf(shape, other.shape, 0).distance < -tolerance;
}

/// `shape` with `by` px taken off all round, for overlaps and sweeps.
inline Convex shrunk(Convex shape, double by) {
    shape.radius -= by;
    return shape;
}

/// Whether `shape` overlaps `piece` at any moment of `move`.
inline bool passesInto(const Convex& shape, Vec2 move, const Convex& piece) {
    return overlaps(shape, piece) || sweep(shape, move, piece);
}

// The checks. Each adds what it sees of a body that is placed and not excused.

void checkSunk(const Inquiry& inquiry, std::vector<Sighting>& seen);
void checkTunnel(const Inquiry& inquiry, const BodyHistory& history, std::vector<Sighting>& seen);
void checkBlocks(const Inquiry& inquiry, std::vector<Sighting>& seen);
void checkMissed(const Inquiry& inquiry, std::vector<Sighting>& seen);

/// Also brings the history's `move` and `turns` up to date.
void checkJitter(const Inquiry& inquiry, BodyHistory& history, std::vector<Sighting>& seen);

/// Brings the history's `dropping` and `settled` up to date, after the checks.
void noteFooting(const Inquiry& inquiry, BodyHistory& history);

} // namespace graze::core
