#include "sim/outcome.h"
#include "sim/bucket_sort.h"
#include "sim/mechanics.h"
#include "sim/player_contacts.h"
#include "sim/vanishing.h"

#include <utility>

namespace graze::core {
namespace {

void kill(const TickContext& tick, int body, const Thing& other, DeathCause cause) {
    if (!std::exchange(tick.state.bodies[body].dead, true)) {
        tick.scratch.events.push_back({EventType::Death, tick.body(body).object, other, 0, cause});
    }
}

bool isWhollyPast(const Box& body, const Box& world, Side side) {
    switch (side) {
    case Side::Left: return body.max.x <= world.min.x + touchTolerance;
    case Side::Right: return body.min.x >= world.max.x - touchTolerance;
    case Side::Top: return body.max.y <= world.min.y + touchTolerance;
    case Side::Bottom: break;
    }
    return body.min.y >= world.max.y - touchTolerance;
}

void killPastEdges(const TickContext& tick) {
    const World& world = tick.level.scene().world;
    for (const Side side : allSides) {
        if (!world.bounds || !world.hasEdge(side, EdgeKind::Deadly)) {
            continue;
        }
        for (int index = 0; index < tick.bodyCount(); ++index) {
            const Body& body = tick.body(index);
            if (!isMover(body.motion) || body.marker || !tick.isActive(index) ||
                !isWhollyPast(body.boundsAt(tick.state.bodies[index].at), world.bounds->box(), side)) {
                continue;
            }
            if (isNpc(body.motion)) {
                takeAway(tick, Thing::object(body.object));
            } else {
                kill(tick, index, Thing::edge(side), DeathCause::Edge);
            }
        }
    }
}

void removeCrushedNpcs(const TickContext& tick) {
    for (const int index : tick.level.groups().npcs) {
        if (std::exchange(tick.state.bodies[index].dead, false)) {
            takeAway(tick, Thing::object(tick.body(index).object));
        }
    }
}

void dealDamage(const TickContext& tick) {
    forPlayerContacts(tick, [&](int body, const Thing& other, const Contact& contact) {
        if (const double damage = tick.level.surfaceOf(other).damage;
            damage > 0 && contact.isNew && !stomps(tick, body, other)) {
            tick.state.bodies[body].health -= damage;
            tick.scratch.events.push_back({EventType::Damage, tick.body(body).object, other, damage});
        }
    });
}

void killHurtPlayers(const TickContext& tick) {
    forPlayerContacts(tick, [&](int body, const Thing& other, const Contact&) {
        if (tick.level.surfaceOf(other).deadly && !stomps(tick, body, other)) {
            kill(tick, body, other, DeathCause::Hazard);
        }
    });
    forPlayerContacts(tick, [&](int body, const Thing& other, const Contact& contact) {
        if (tick.state.bodies[body].health <= 0 && contact.isNew && tick.level.surfaceOf(other).damage > 0 &&
            !stomps(tick, body, other)) {
            kill(tick, body, other, DeathCause::Damage);
        }
    });
}

} // namespace

void settleContacts(const TickContext& tick) {
    Scratch& scratch = tick.scratch;
    scratch.unsorted.clear();
    for (int i = 0; i < std::ssize(scratch.contacts); ++i) {
        scratch.unsorted.emplace_back(tick.keyOf(scratch.contacts[i]), i);
    }
    const auto rankOf = [&](const auto& entry) {
        const Contact& contact = scratch.contacts[entry.second];
        return std::tie(entry.first, contact.time, contact.b, entry.second);
    };
    const double perObject = 1.0 / std::max(1, tick.level.scene().objects.size());
    bucketSort(
        scratch.unsorted, scratch.keyed, scratch.bucketStarts,
        [&](const auto& entry) { return entry.first.a * perObject; },
        [&](const auto& a, const auto& b) { return rankOf(a) < rankOf(b); });
    const auto twins = std::ranges::unique(scratch.keyed, {}, &std::pair<ContactKey, int>::first);
    scratch.keyed.erase(twins.begin(), twins.end());

    scratch.settled.clear();
    const std::vector<ContactKey>& last = tick.state.contacts;
    auto old = last.begin();
    for (const auto& [key, index] : scratch.keyed) {
        while (old != last.end() && *old < key) {
            ++old;
        }
        scratch.settled.emplace_back(scratch.contacts[index]).isNew = old == last.end() || *old != key;
    }
    tick.state.contacts.clear();
    for (const auto& entry : scratch.keyed) {
        tick.state.contacts.push_back(entry.first);
    }
    scratch.contacts.swap(scratch.settled);
    for (auto first = scratch.contacts.begin(); first != scratch.contacts.end();) { // The keys have put `a` in order.
        const auto end = std::find_if(first, scratch.contacts.end(), [&](const Contact& c) { return c.a != first->a; });
        std::ranges::sort(first, end, {}, [](const Contact& c) { return std::tuple(c.time, c.b, c.kind, c.side()); });
        first = end;
    }
}

void applyEffects(const TickContext& tick) {
    dealDamage(tick);
    killHurtPlayers(tick);
    killPastEdges(tick);
    removeCrushedNpcs(tick);
    setOffMechanics(tick);
}

} // namespace graze::core
