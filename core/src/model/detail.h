#pragma once

#include "model/frame.h"

namespace graze::core {

/// An edge or a round outline that was near enough to a moving body to matter.
struct ActiveSegment {
    Thing thing;
    int edge = 0;       ///< Which of the thing's edges.
    bool round = false; ///< The thing's whole outline; `from` and `to` are unused.
    Vec2 from;
    Vec2 to;
};

/// How a body lay to a thing when the solver tested them.
struct Measure {
    Vec2 point;          ///< The closest one on the thing.
    Vec2 normal;         ///< From there towards the body.
    double distance = 0; ///< px; below 0, how deep they overlap.
    double ownRadius = 0;
    double otherRadius = 0;
    Box own;
    Box other;
    bool areBoxes = false;                           ///< Both are upright rects, so that the two offsets say it all.
    std::optional<std::array<Vec2, 2>> segment = {}; ///< For a round body and a polygon: the edge that has `point`.

    [[nodiscard]] Vec2 offsets() const { return penetrationOffsets(own, other); }
};

/// One decision of the solver, recorded as it was made.
struct SolverStep {
    enum class Kind : std::uint8_t {
        Respawn,   ///< It went back to its start.
        Arrive,    ///< It was put at the checkpoint or portal's end `thing`, at `vector`; by a portal if `amount` is 1.
        Path,      ///< It followed its path by `vector`.
        Recycle,   ///< It was moved by `vector` to a new place on the circle.
        Watch,     ///< As a recycled spike, it stayed; its sides are active if `amount` is 1.
        Escape,    ///< It began inside `thing`, and left by `vector`.
        Stuck,     ///< It began inside `thing`, with no way out.
        Carry,     ///< `thing` carried it by `vector`.
        Shove,     ///< `thing` moved into it, and pushed it by `vector`.
        Steer,     ///< The keys made its velocity `vector`.
        Fall,      ///< The keys, and `amount` of gravity, made its velocity `vector`.
        Climb,     ///< It held a ladder, at the velocity `vector`.
        Jump,      ///< It jumped at the speed `amount`.
        CutJump,   ///< Letting go of jump left it the upward speed `amount`.
        Dash,      ///< A dash made its velocity `vector`, with `amount` ticks of it left after this one.
        EndDash,   ///< Its dash is over, which left it the velocity `vector`.
        Lock,      ///< It kept the sideways speed `vector.x`, as it will for `amount` more ticks.
        Float,     ///< Holding jump left it the share `amount` of gravity.
        WallSlide, ///< The wall `thing` held its fall to `amount`.
        WallJump,  ///< It jumped off the wall `thing` at the velocity `vector`.
        Turn,      ///< It turned round at a ledge.
        Orbit,     ///< It went on to `vector.x` degrees round `thing`, and `vector.y` px above it.
        Wait,      ///< A held key takes its next grid step in `amount` ticks.
        DropThrough, ///< It left the one-way floor `thing` downward.
        Want,        ///< It set out by `vector`.
        Axis,        ///< It tried the step `vector` along one axis alone.
        Pixels,      ///< Of its move `vector` along one axis, `amount` px were whole, and `time` px remained.
        Solids,      ///< `amount` solids lay near its move `vector`. Their tests follow.
        Touchables,  ///< The same for what does not block it.
        Reaches,     ///< A test: its move reaches `thing` at `time`.
        Misses,      ///< A test: its move does not enter `thing`. The measure is of the move's end.
        Overlaps,    ///< A test: at this place it overlaps `thing`.
        IsClear,     ///< A test: at this place it does not.
        OneWay,      ///< A test: `thing` lets it through this way.
        Hit,         ///< It met `thing` on the normal `vector` at `time`, and would have gone `amount` px in.
        Slide,       ///< It went on by `vector`.
        Stop,        ///< Nothing was left to slide.
        Reflect,     ///< Its velocity became `vector`.
        Free,        ///< It tried the step `vector`, and found room.
        Drop,        ///< It tried the step `vector`, would have overlapped `thing`, and stayed.
        Snap,        ///< Its step overlapped `thing`, and it backed up by `vector`.
        Push,        ///< It overlapped `thing`, and was pushed out the shortest way, by `vector`.
        Lift,        ///< It sank into the one-way `thing`, and was lifted by `vector`.
        Walk,        ///< It followed the floor `thing` by `vector`.
        Slip,        ///< It was shifted by `vector` past a corner of the ceiling `thing`.
        Touch,       ///< It touched `thing` at `time`, and ended `amount` px in it.
        Launch,      ///< The spring `thing` made its velocity `vector`.
        Stomp,       ///< It came down on `thing`, and rises at `amount`.
        Take,        ///< It took `thing`, and holds `amount` of that name.
        Unlock,      ///< It spent what the door `thing` needs.
        Lack,        ///< It lacks what `thing` needs.
        Mark,        ///< `thing` became its checkpoint.
        Enter,       ///< It entered a portal that leads to `thing`.
        Crumble,     ///< It set off `thing`, which goes in `amount` ticks.
        End,         ///< It ended at `vector`.
    };

    Kind kind = Kind::Want;
    int body = 0; ///< An object's index.
    Vec2 vector;
    Thing thing = {};
    double time = 0;
    double amount = 0;
    Vec2 at = {};         ///< Where the body was, or was tried.
    Measure measure = {}; ///< Of a test, a `Snap` or a `Push`; of a `Hit` or a `Touch`, only the point.

    /// Whether it only looks, or leads tests that do.
    [[nodiscard]] bool isTest() const { return kind >= Kind::Solids && kind <= Kind::OneWay; }

    [[nodiscard]] bool hasThing() const {
        return (kind >= Kind::Escape && kind <= Kind::Shove) || kind == Kind::Orbit || kind == Kind::DropThrough ||
               kind == Kind::Arrive || kind == Kind::WallSlide || kind == Kind::WallJump ||
               (kind >= Kind::Reaches && kind <= Kind::Hit) || (kind >= Kind::Drop && kind <= Kind::Crumble);
    }
};

template <>
struct Keywords<SolverStep::Kind> {
    static constexpr auto words = std::to_array<std::string_view>(
        {"respawn",  "arrive",  "path",       "recycle",    "watch",      "escape",   "stuck",  "carry",
         "shove",    "steer",   "fall",       "climb",      "jump",       "cut_jump", "dash",   "end_dash",
         "lock",     "float",   "wall_slide", "wall_jump",  "turn",       "orbit",    "wait",   "drop_through",
         "want",     "axis",    "pixels",     "solids",     "touchables", "reaches",  "misses", "overlaps",
         "is_clear", "one_way", "hit",        "slide",      "stop",       "reflect",  "free",   "drop",
         "snap",     "push",    "lift",       "walk",       "slip",       "touch",    "spring", "stomp",
         "pickup",   "unlock",  "lack",       "checkpoint", "teleport",   "crumble",  "end"});
};

/// The nearest thing within `world.watch` that a body has no contact with, at the end of the tick.
struct NearMiss {
    int body = 0; ///< An object's index.
    Thing thing;
    Vec2 point;          ///< The closest one on the thing.
    Vec2 normal;         ///< From there towards the body.
    double distance = 0; ///< px
};

/// How a tick came about. It is recorded only for the tick on show, and never changes the result.
struct Detail {
    /// Set by the caller: bodies that begin the tick outside it are left out, so a view pays only for what it shows.
    Box region{{-infinity, -infinity}, {infinity, infinity}};

    std::vector<ActiveSegment> active; ///< In scene order, each once.
    std::vector<SolverStep> steps;     ///< By body, then as they happened.
    std::vector<NearMiss> nearMisses;  ///< By body.
    std::vector<Thing> testedCells;    ///< In scene order, each once.

    [[nodiscard]] std::span<const SolverStep> stepsOf(int object) const {
        const auto range = std::ranges::equal_range(steps, object, {}, &SolverStep::body);
        return {range.begin(), range.end()};
    }
};

} // namespace graze::core
