#pragma once

#include "analysis/audit/evidence.h"
#include "analysis/audit/frame_geometry.h"
#include "model/finding.h"

namespace graze::core {

/// A polyline that a body follows, as offsets from its start. The first is zero.
using Way = std::vector<Vec2>;

/// A body's convex pieces at the start of a tick, and their translation over it.
struct SweptShape {
    std::vector<Convex> pieces;
    Vec2 move;
    Way via; ///< The whole way that it reported, or empty.

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] Way straight() const { return {{}, move}; }

    /// Every way that it may have taken: the reported one, the straight one, x then y, and y then x.
    [[nodiscard]] std::vector<Way> ways() const;
};

/// What a check finds in one tick. Those of one cause in successive ticks merge into a `Finding`.
struct Violation {
    FindingKind kind = FindingKind::Tunnel;
    int object = 0;
    std::optional<Obstacle> other;
    Vec2 at;
    std::function<std::string()> text; ///< Called within the tick, and only if it opens a finding.
    Tick ticksAgo = 0;                 ///< Since it began, for a fault that takes time to show.
};

/// What the audit remembers of a body from tick to tick.
struct BodyHistory {
    bool dropping = false;      ///< `down` was held since it last stood.
    bool settled = false;       ///< It came from above into a floor, by no more than the tolerance.
    Vec2 move;                  ///< px, in the last tick.
    std::array<int, 2> turns{}; ///< Ticks in a row in which its move changed sign, on x and on y.
};

/// One body's move through one tick, with the queries that the checks share.
struct BodyStep {
    const FrameGeometry* before = nullptr; ///< Null in a run's first frame.
    const FrameGeometry& now;
    int body = 0;
    double tolerance = 0;               ///< px; above the rounding of the geometry.
    BodyHistory& history;               ///< As of the tick before. A check updates the fields that are its own.
    Evidence evidence = Evidence::None; ///< Of the earlier frames.

    /// Where it was in the very tick before, if that is known.
    std::optional<Obstacle> start;

    [[nodiscard]] const BodyFrame& state() const { return now.frame.bodies[body]; }
    [[nodiscard]] const Object& object() const { return *now.level.bodies()[body].source; }
    [[nodiscard]] Placed end() const { return now.obstacleOf(body).shape; }
    [[nodiscard]] std::string nameOf(const Thing& thing) const;

    /// Whether a thing of this tick was in the same place and form before, and has no `via`.
    [[nodiscard]] bool stoodStill(const Obstacle& other) const;

    /// Needs a `start`. The move of one that does is a push out of the overlap, and is not checked as a sweep.
    [[nodiscard]] bool startsInside() const;

    /// Needs a `start`. For a body that turned or changed shape it is a disc that fits inside both forms.
    [[nodiscard]] SweptShape sweptShape() const;

    /// How far `shape` must go along the unit vector `way` to be clear of all that blocks the body. Infinite past
    /// `most`.
    [[nodiscard]] double distanceOut(const Convex& shape, Vec2 way, double most) const;

    [[nodiscard]] Violation violation(FindingKind kind, const Obstacle& other, Vec2 at,
                                      std::function<std::string()> text) const {
        return {kind, state().object, other, at, std::move(text)};
    }
};

/// Whether that body is not checked in this tick, because it died or was teleported.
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

/// Adds the violations of a body that moves and is not excused. Unless its scope is `Numbers`, the body is placed.
using AuditCheck = void(const BodyStep& step, std::vector<Violation>& violations);

#define GRAZE_ROW(name, word, check, ...) AuditCheck check;
GRAZE_FINDING_KINDS(GRAZE_ROW)
#undef GRAZE_ROW

/// Brings the history's `dropping` and `settled` up to date, after the checks.
void updateFloorHistory(const BodyStep& step);

} // namespace graze::core
