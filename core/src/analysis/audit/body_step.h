#pragma once

#include "analysis/audit/body_history.h"
#include "analysis/audit/evidence.h"
#include "analysis/audit/violation.h"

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

/// One body's move through one tick, with the queries that the checks share.
struct BodyStep {
    static constexpr double shortestLeap = 64; // px

    const FrameGeometry* before = nullptr; ///< Null in a run's first frame.
    const FrameGeometry& now;
    int body = 0;
    double tolerance = 0;               ///< px; above the rounding of the geometry.
    BodyHistory& history;               ///< As of the tick before. A check updates the fields that are its own.
    Evidence evidence = Evidence::None; ///< Of the frames so far.

    /// Where it was in the very tick before, if that is known.
    std::optional<Obstacle> start;

    Vec2 move = {};           ///< px from there; of its centre if it turned or changed shape.
    double seconds = 0;       ///< That the tick took; 0 if the game does not say.
    bool isSteered = false;   ///< The frame's input is this body's.
    Surroundings around = {}; ///< Only for the scope `ManyTicks`.

    [[nodiscard]] const BodyFrame& state() const { return now.frame.bodies[body]; }
    [[nodiscard]] const Object& object() const { return *now.level.bodies()[body].source; }
    [[nodiscard]] Placed end() const { return now.obstacleOf(body).shape; }
    [[nodiscard]] std::string nameOf(const Thing& thing) const;

    /// How near is against, in px. Engines keep a small margin even where the tolerance is 0.
    [[nodiscard]] double reach() const { return std::max(tolerance, 0.1); }

    /// Whether it moves by a velocity of its own, and not from place to place as on a grid, a rail or a pointer.
    [[nodiscard]] bool hasFreeMotion() const;

    /// Whether it is new in this tick, or back after it was gone.
    [[nodiscard]] bool isNewborn() const;

    /// Whether its own velocity alone should explain this tick: nothing carried, pushed, slowed or threw it.
    [[nodiscard]] bool isLeftAlone() const;

    /// Its last move, and the velocity that the game gave before and after this tick: all in px for this tick's time.
    [[nodiscard]] std::optional<Vec2> moveBefore() const;
    [[nodiscard]] std::optional<Vec2> velocityBefore() const;
    [[nodiscard]] std::optional<Vec2> velocityAfter() const;

    /// The most that any of those has along the unit vector `way`, and never less than 0. With a zero `way`, in all.
    [[nodiscard]] double speedAlong(Vec2 way) const;

    /// Whether it went so far, for its size and its speed so far, that it may have been put there.
    [[nodiscard]] bool leaps() const;

    /// Whether it has a block in this tick for which `holds(contact)` is true.
    [[nodiscard]] bool hasBlock(const auto& holds) const {
        return std::ranges::any_of(now.frame.contactsOf(state().object),
                                   [&](const Contact& own) { return own.kind == ContactKind::Block && holds(own); });
    }

    [[nodiscard]] bool hasEvent(EventType type) const;

    /// Whether it is a body of the scene that a block stopped on its way. Its velocity is then gone, however fast it
    /// was.
    [[nodiscard]] bool wasStoppedShort() const;

    /// Whether it is a body of the scene that a path object carried or pushed. Such a move passes other bodies, which
    /// are put out of it afterwards.
    [[nodiscard]] bool wasMovedByPath() const;

    /// -1, 0 or 1 on each axis. It is zero unless the body `isSteered`.
    [[nodiscard]] Vec2 heldDirection() const;

    /// Needs a `before` that has that object.
    [[nodiscard]] bool keptItsForm(int object) const;

    /// Whether a thing of this tick was in the same place and form before, and has no `via`.
    [[nodiscard]] bool stoodStill(const Obstacle& other) const;

    /// Needs a `start`. The move of one that does is a push out of the overlap, and is not checked as a sweep.
    [[nodiscard]] bool startsInside() const;

    /// Needs a `start`. For a body that turned or changed shape it is a disc that fits inside both forms.
    [[nodiscard]] SweptShape sweptShape() const;

    /// How far `shape` must go along the unit vector `way` to be clear of all that blocks the body. Infinite past
    /// `most`.
    [[nodiscard]] double distanceOut(const Convex& shape, Vec2 way, double most) const;

    [[nodiscard]] Violation violation(FindingKind kind, const std::optional<Obstacle>& other, Vec2 at,
                                      std::function<std::string()> text, double size = 0) const {
        return {kind, state().object, other, at, std::move(text), size};
    }

    /// One that is shown at the body's middle.
    [[nodiscard]] Violation violation(FindingKind kind, const std::optional<Obstacle>& other,
                                      std::function<std::string()> text, double size) const {
        return violation(kind, other, end().bounds().centre(), std::move(text), size);
    }
};

/// Whether that body is not checked in this tick, because it died or was teleported.
[[nodiscard]] bool isExcused(const Frame& frame, int body);

/// -1, 0 or 1 on each axis.
[[nodiscard]] Vec2 directionOfKeys(const Input& input);

/// "up", "down", "left" or "right", whichever is nearest.
[[nodiscard]] std::string_view directionName(Vec2 way);

inline bool isHazard(const Surface& surface) {
    return surface.deadly || surface.damage > 0;
}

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

/// Brings the parts of the history that no check owns up to date, after the checks.
void updateHistory(const BodyStep& step);

} // namespace graze::core
