#pragma once

#include "level/meeting.h"
#include "model/detail.h"
#include "sim/scratch.h"

namespace graze::core {

/// The tick that is being worked out, with the questions that all its parts ask. Bodies are named by their index in
/// `Level::bodies`.
struct TickContext {
    const Level& level;
    State& state; ///< Its `input` is already this tick's.
    Scratch& scratch;
    Detail* detail;
    Input lastInput;

    [[nodiscard]] int bodyCount() const { return static_cast<int>(state.bodies.size()); }
    [[nodiscard]] const Body& body(int index) const { return level.bodies()[index]; }

    template <MotionSettings Settings>
    [[nodiscard]] const Settings& settingsOf(int index) const {
        return body(index).source->motion.as<Settings>();
    }

    /// It is in the scene, and has not just gone back to its start.
    [[nodiscard]] bool isActive(int index) const {
        return !scratch.tracks[index].resting && !state.isGone(body(index).door);
    }

    [[nodiscard]] bool holds(Key key) const { return state.input.holds(key); }
    [[nodiscard]] bool pressed(Key key) const { return holds(key) && !lastInput.holds(key); }

    /// -1, 0 or 1.
    [[nodiscard]] double heldWay(Key less, Key more) const { return (holds(more) ? 1 : 0) - (holds(less) ? 1 : 0); }

    /// A body where it is now.
    [[nodiscard]] Obstacle obstacleOf(int index) const;

    /// See `Body::rim`. All that is no path object keeps its shape.
    [[nodiscard]] Placed rimOf(const Obstacle& obstacle) const {
        const Hull* rim = obstacle.body >= 0 ? body(obstacle.body).rim : nullptr;
        return {rim != nullptr ? rim : obstacle.shape.hull, obstacle.shape.at};
    }

    [[nodiscard]] Meeting meeting(int mover, const Obstacle& other) const {
        return meetingOf(level, mover, other, {.otherIsGone = state.isGone(level, other.thing)});
    }

    /// Whether `mover` can land on `other` from above only: a one-way solid or, if it stands on floors, a ladder.
    [[nodiscard]] bool isPlatform(int mover, const Obstacle& other, Meeting how) const {
        if (how != Meeting::Block && other.surface->climbable && standsOnFloors(body(mover).motion)) {
            return !state.bodies[mover].climbing;
        }
        return how == Meeting::OneWay;
    }

    /// Where a path object is at a share of the tick.
    [[nodiscard]] Vec2 pathAt(int index, double time) const {
        const Vec2 start = scratch.tracks[index].start;
        return time == 1 ? state.bodies[index].at : start + (state.bodies[index].at - start) * time;
    }

    /// Calls `visit(obstacle, meeting)` for what has no motion, lies near `region`, and can meet `mover`.
    template <class Visit>
    void forStill(int mover, const Box& region, Visit&& visit) const {
        level.forStill(region, [&](const Obstacle& obstacle) { offer(mover, obstacle, visit); });
    }

    /// The same for the other bodies that have been near `region` in this tick.
    template <class Visit>
    void forBodies(int mover, const Box& region, Visit&& visit) const {
        scratch.grid.query(region, [&](int other) {
            if (other != mover) {
                offer(mover, obstacleOf(other), visit);
            }
        });
    }

    template <class Visit>
    void forNear(int mover, const Box& region, Visit&& visit) const {
        forStill(mover, region, visit);
        forBodies(mover, region, visit);
    }

    /// Puts a body somewhere, and lets the broad phase know.
    void place(int index, Vec2 at) const {
        GRAZE_ASSERT(std::isfinite(at.x) && std::isfinite(at.y));
        state.bodies[index].at = at;
        scratch.grid.cover(index, obstacleOf(index).shape.bounds());
    }

    /// Records that a body's way has a corner.
    void bend(int index, double time, Vec2 at) const;

    [[nodiscard]] bool leads(int mover, int other) const { return leadsContact(level, mover, other); }

    /// Adds a contact that `mover` made, given from its side: `a` and `b` are filled in, and swapped if `other` leads.
    void addContact(int mover, const Obstacle& other, Contact contact) const;

    [[nodiscard]] ContactKey keyOf(const Contact& contact) const;

    void raise(EventType type, int index, std::optional<Thing> other = std::nullopt) const {
        scratch.events.push_back({type, body(index).object, other});
    }

    [[nodiscard]] bool wantsDetailOf(int index) const {
        return detail != nullptr && detail->region.meets(body(index).boundsAt(scratch.tracks[index].start));
    }

    /// Records a step that is made where the body is.
    void note(int index, SolverStep::Kind kind, Vec2 vector, const Thing& thing = {}, double amount = 0) const {
        noteAt(index, state.bodies[index].at, kind, vector, thing, amount);
    }

    void noteAt(int index, Vec2 at, SolverStep::Kind kind, Vec2 vector, const Thing& thing = {},
                double amount = 0) const {
        if (wantsDetailOf(index)) {
            note(index, {kind, 0, vector, thing, 0, amount, at});
        }
    }

    /// Records the `Hit` or `Touch` of a contact, as the body that is `at` that place sees it.
    void noteContact(int index, Vec2 at, const Thing& thing, const Contact& contact) const {
        if (wantsDetailOf(index)) {
            const auto kind = contact.kind == ContactKind::Block ? SolverStep::Kind::Hit : SolverStep::Kind::Touch;
            note(index, {kind, 0, contact.normal, thing, contact.time, contact.depth, at, {.point = contact.point}});
        }
    }

    /// Only if `wantsDetailOf` it.
    void note(int index, const SolverStep& step) const { detail->steps.emplace_back(step).body = body(index).object; }

    void noteTest(int index, const Thing& thing) const {
        if (thing.isCell() && wantsDetailOf(index)) {
            detail->testedCells.push_back(thing);
        }
    }

private:
    template <class Visit>
    void offer(int mover, const Obstacle& obstacle, Visit& visit) const {
        if (const Meeting how = meeting(mover, obstacle); how != Meeting::None) {
            visit(obstacle, how);
        }
    }
};

/// Calls `visit(region, until)` with boxes that together cover what `box` sweeps along `move`, each up to the share
/// `until` of it, for as long as that returns true. One box round a long diagonal would hold far too much.
template <class Visit>
void forStretches(const Box& box, Vec2 move, Visit&& visit) {
    constexpr double stretch = 128; // px
    constexpr double mostStretches = 256;
    const double longest = std::max(std::abs(move.x), std::abs(move.y));
    if (longest <= stretch) {
        visit(box.swept(move), 1.0);
        return;
    }
    const double count = std::min(std::ceil(longest / stretch), mostStretches);
    for (int i = 0; i < count; ++i) {
        const Box region = box.movedBy(move * (i / count)).swept(move / count).grown(touchTolerance);
        if (!visit(region, (i + 1) / count)) {
            return;
        }
    }
}

} // namespace graze::core
