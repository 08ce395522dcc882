#pragma once

#include "sim/tick_context.h"

namespace graze::core {

/// Calls `visit(player, other, contact)` for each player in each contact: of two players, each acts on the other.
template <class Visit>
void forPlayerContacts(const TickContext& tick, Visit visit) {
    const std::vector<int>& players = tick.level.groups().players;
    if (players.empty()) {
        return;
    }
    const auto offer = [&](int object, const Thing& other, const Contact& contact) {
        const auto found =
            std::ranges::lower_bound(players, object, {}, [&](int body) { return tick.body(body).object; });
        const bool player = found != players.end() && tick.body(*found).object == object;
        if (player && tick.isActive(*found)) {
            visit(*found, other, contact);
        }
        return player;
    };
    for (const Contact& contact : tick.scratch.contacts) {
        if (offer(contact.a, contact.b, contact) && contact.b.isObject()) {
            offer(contact.b.index, Thing::object(contact.a), contact);
        }
    }
}

} // namespace graze::core
