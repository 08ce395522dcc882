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

/// One decision of the solver, recorded as it was made.
struct SolverStep {
    enum class Kind : std::uint8_t {
        Want,        ///< It set out by `vector`.
        Escape,      ///< It began inside `thing`, and left by `vector`.
        Stuck,       ///< It began inside `thing`, with no way out.
        Hit,         ///< It met `thing` on the normal `vector` at `time`, and would have gone `amount` px in.
        Slide,       ///< It went on by `vector`.
        Stop,        ///< Nothing was left to slide.
        Reflect,     ///< Its velocity became `vector`.
        Free,        ///< It tried the step `vector`, and found room.
        Drop,        ///< It tried the step `vector`, would have overlapped `thing`, and stayed.
        Push,        ///< It overlapped `thing`, and was pushed out by `vector`.
        Walk,        ///< It followed the floor `thing` by `vector`.
        Slip,        ///< It was shifted by `vector` past a corner of the ceiling `thing`.
        DropThrough, ///< It left the one-way floor `thing` downward.
        Carry,       ///< `thing` carried it by `vector`.
        End,         ///< It ended at `vector`.
    };

    Kind kind = Kind::Want;
    int body = 0; ///< An object's index.
    Vec2 vector;
    Thing thing = {};
    double time = 0;
    double amount = 0;
};

template <>
struct Keywords<SolverStep::Kind> {
    static constexpr auto words =
        std::to_array<std::string_view>({"want", "escape", "stuck", "hit", "slide", "stop", "reflect", "free", "drop",
                                         "push", "walk", "slip", "drop_through", "carry", "end"});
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
};

} // namespace graze::core
