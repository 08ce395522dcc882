#include "sim/mechanics.h"

#include "sim/arrivals.h"
#include "sim/player_contacts.h"
#include "sim/vanishing.h"
#include <utility>

namespace graze::core {
namespace {

using Note = SolverStep::Kind;

/// A contact, as the player in it sees it.
struct Met {
    const TickContext& tick;
    int body;
    const Thing& thing;
    const Surface& surface;
    bool isNew;

    [[nodiscard]] BodyState& player() const { return tick.state.bodies[body]; }
    void raise(EventType type) const { tick.raise(type, body, thing); }
    void note(Note kind, double amount = 0) const { tick.note(body, kind, player().velocity, thing, amount); }

    /// Whether this player has raised that in this tick. Contacts come by time and then in scene order.
    [[nodiscard]] bool hasRaised(EventType type) const {
        return std::ranges::any_of(tick.scratch.events, [&](const Event& event) {
            return event.type == type && event.a == tick.body(body).object;
        });
    }
};

void forLiving(const TickContext& tick, void (*act)(const Met& met)) {
    forPlayerContacts(tick, [&](int body, const Thing& other, const Contact& contact) {
        if (!tick.state.bodies[body].dead) {
            act({tick, body, other, tick.level.surfaceOf(other), contact.isNew});
        }
    });
}

/// What was held before this tick's pickups.
std::vector<std::int64_t> heldBefore(const TickContext& tick) {
    std::vector<std::int64_t> held = tick.state.pickups;
    for (const Event& event : tick.scratch.events) {
        if (event.type == EventType::Pickup && event.b) {
            --held[tick.level.pickupIndexOf(tick.level.surfaceOf(*event.b).pickup)];
        }
    }
    return held;
}

void takePickup(const Met& met) {
    if (met.isNew && !met.surface.pickup.empty() && !met.tick.state.isTaken(met.tick.level, met.thing)) {
        const std::int64_t held = ++met.tick.state.pickups[met.tick.level.pickupIndexOf(met.surface.pickup)];
        takeAway(met.tick, met.thing);
        met.raise(EventType::Pickup);
        met.note(Note::Take, static_cast<double>(held));
    }
}

/// A goal also counts when the last thing that it needs is taken by a player that is already in it.
void reachGoal(const Met& met) {
    const Level& level = met.tick.level;
    const Counts& needs = level.needsOf(met.thing);
    if (!level.isHeld(met.tick.state.pickups, needs)) {
        met.note(Note::Lack);
    } else if (met.isNew || (!needs.empty() && !level.isHeld(heldBefore(met.tick), needs))) {
        met.raise(EventType::Goal);
    }
}

void openDoorsOf(const TickContext& tick, const Thing& lever) {
    for (const int door : tick.level.doorsOpenedBy(lever.index)) {
        takeAway(tick, Thing::object(tick.level.doors()[door]));
    }
}

bool isLockedDoor(const Level& level, const Thing& thing) {
    return !level.needsOf(thing).empty() && level.surfaceOf(thing).solid;
}

/// A switch works even for a player that dies on it.
void reachGoalsAndSwitches(const TickContext& tick) {
    forPlayerContacts(tick, [&](int body, const Thing& other, const Contact& contact) {
        if (!contact.isNew && !tick.level.hasMechanics()) {
            return;
        }
        if (const Surface& surface = tick.level.surfaceOf(other); surface.goal && !tick.state.bodies[body].dead) {
            reachGoal({tick, body, other, surface, contact.isNew});
        }
        if (contact.isNew && other.isObject() && !tick.level.doorsOpenedBy(other.index).empty() &&
            !isLockedDoor(tick.level, other)) {
            tick.raise(EventType::Switch, body, other);
            openDoorsOf(tick, other);
        }
    });
}

void unlock(const Met& met) {
    const Level& level = met.tick.level;
    if (!isLockedDoor(level, met.thing) || met.tick.state.isTaken(met.tick.level, met.thing)) {
        return;
    }
    const Counts& needs = level.needsOf(met.thing);
    if (!level.isHeld(met.tick.state.pickups, needs)) {
        if (!met.surface.goal) {
            met.note(Note::Lack);
        }
        return;
    }
    for (const auto& [name, count] : needs) {
        met.tick.state.pickups[level.pickupIndexOf(name)] -= count;
    }
    takeAway(met.tick, met.thing);
    openDoorsOf(met.tick, met.thing);
    met.raise(EventType::Switch);
    met.note(Note::Unlock);
}

void launch(const Met& met, Launch how) {
    met.player().grounded = met.player().climbing = false;
    if (const auto launched = typeOf(met.tick.body(met.body).motion).launched) {
        launched(met.tick, met.body, how);
    }
}

void stomp(const Met& met) {
    const auto isIts = [&](const Event& event) {
        return event.type == EventType::Stomp && event.a == met.tick.body(met.body).object && event.b == met.thing;
    };
    if (stomps(met.tick, met.body, met.thing) && std::ranges::none_of(met.tick.scratch.events, isIts)) {
        met.player().velocity.y = 0.0 - met.surface.stomp.value_or(0);
        launch(met, {});
        takeAway(met.tick, met.thing);
        met.raise(EventType::Stomp);
        met.note(Note::Stomp, -met.player().velocity.y);
    }
}

bool isOnRails(const Met& met) {
    return isOnRails(met.tick.body(met.body).motion);
}

void spring(const Met& met) {
    const std::optional<Vec2>& thrown = met.surface.spring;
    if (met.isNew && thrown && !isOnRails(met) && !met.hasRaised(EventType::Spring)) {
        Vec2& velocity = met.player().velocity;
        velocity = {thrown->x != 0 ? thrown->x : velocity.x, thrown->y != 0 ? thrown->y : velocity.y};
        launch(met, {.refills = true, .sideways = thrown->x != 0});
        met.raise(EventType::Spring);
        met.note(Note::Launch);
    }
}

void markCheckpoint(const Met& met) {
    std::optional<Thing>& own = destinationsOf(met.tick, met.body).checkpoint;
    if (!met.isNew || !met.surface.checkpoint || isOnRails(met) ||
        std::exchange(met.tick.scratch.tracks[met.body].metCheckpoint, true) || own == met.thing) {
        return;
    }
    own = met.thing;
    met.raise(EventType::Checkpoint);
    met.note(Note::Mark);
}

void crumble(const Met& met) {
    if (const std::optional<Vec2>& ticks = met.surface.crumble; ticks && startCrumbling(met.tick, met.thing, *ticks)) {
        met.raise(EventType::Crumble);
        met.note(Note::Crumble, std::max(1.0, std::ceil(ticks->x)));
    }
}

void enterPortal(const Met& met) {
    const std::map<int, int>& portals = met.tick.level.portals();
    const auto portal = met.isNew && met.thing.isObject() ? portals.find(met.thing.index) : portals.end();
    int& end = destinationsOf(met.tick, met.body).portalEnd;
    if (portal != portals.end() && end < 0 && !isOnRails(met) &&
        !met.tick.state.isTaken(met.tick.level, Thing::object(portal->second))) {
        end = portal->second;
        met.raise(EventType::Teleport);
        met.tick.note(met.body, Note::Enter, {}, Thing::object(end));
    }
}

} // namespace

bool stomps(const TickContext& tick, int body, const Thing& thing) {
    const Track& track = tick.scratch.tracks[body];
    if (!track.falls || !tick.level.surfaceOf(thing).stomp) {
        return false;
    }
    const int other = thing.isObject() ? tick.level.bodyOf(thing.index) : -1;
    const Box box =
        other >= 0 ? tick.body(other).boundsAt(tick.scratch.tracks[other].start) : tick.level.boundsOf(thing);
    return tick.body(body).boundsAt(track.start).max.y <= box.min.y + touchTolerance;
}

void setOffMechanics(const TickContext& tick) {
    if (!tick.level.hasMechanics()) {
        reachGoalsAndSwitches(tick);
        return;
    }
    forLiving(tick, takePickup);
    reachGoalsAndSwitches(tick);
    for (const auto act : {unlock, stomp, spring, markCheckpoint, crumble, enterPortal}) {
        forLiving(tick, act);
    }
}

} // namespace graze::core
