#include "sim/arrivals.h"

namespace graze::core {
namespace {

/// The players, if they have destinations.
std::span<const int> travellersOf(const TickContext& tick) {
    return std::span(tick.level.groups().players).first(tick.state.destinations.size());
}

void putAt(const TickContext& tick, int index, const Thing& thing) {
    const int body = thing.isObject() ? tick.level.bodyOf(thing.index) : -1;
    const Vec2 shift = body >= 0 ? tick.state.bodies[body].at - tick.body(body).source->shape.at : Vec2{};
    const Vec2 at = placeOnBottom(tick.body(index), tick.level.boundsOf(thing).movedBy(shift));
    Track& track = tick.scratch.tracks[index];
    track.start = track.wanted = at;
    track.hasArrived = true;
    tick.place(index, at);
    tick.note(index, SolverStep::Kind::Arrive, at, thing, track.isPorted ? 1 : 0);
}

void rememberOverlaps(const TickContext& tick, int index) {
    const Body& body = tick.body(index);
    const Vec2 at = tick.state.bodies[index].at;
    const std::optional<Rect>& hurtbox = body.source->hurtbox;
    const Box reach = (hurtbox ? body.box.joined(hurtbox->box()) : body.box).movedBy(at);
    tick.forNear(index, reach, [&](const Obstacle& other, Meeting meeting) {
        const bool hurts = meeting == Meeting::Touch && hurtbox && other.surface->damage > 0;
        if (!overlaps(hurts ? Convex::box(hurtbox->box().movedBy(at)) : body.shapeAt(at), other.shape)) {
            return;
        }
        Contact contact;
        const bool leads = tick.leads(index, other.body);
        contact.a = leads ? body.object : other.thing.index;
        contact.b = leads ? other.thing : Thing::object(body.object);
        contact.kind = meeting == Meeting::Touch ? ContactKind::Touch : ContactKind::Block;
        for (const Vec2 normal : {upward, downward, leftward, rightward}) { // It may leave a solid by any side.
            contact.normal = normal;
            tick.state.contacts.push_back(tick.keyOf(contact));
        }
    });
}

} // namespace

Vec2 placeOnBottom(const Body& body, const Box& box) {
    return {box.centre().x - body.box.centre().x, box.max.y - body.box.max.y};
}

void restPortedPlayers(const TickContext& tick) {
    for (const int index : travellersOf(tick)) {
        Track& track = tick.scratch.tracks[index];
        if (!track.resting && destinationsOf(tick, index).portalEnd >= 0) {
            track.resting = track.teleported = track.isPorted = true;
        }
    }
}

Destinations& destinationsOf(const TickContext& tick, int body) {
    const std::vector<int>& players = tick.level.groups().players;
    return tick.state.destinations[std::ranges::lower_bound(players, body) - players.begin()];
}

void placeArrivals(const TickContext& tick) {
    for (const int index : travellersOf(tick)) {
        Destinations& own = destinationsOf(tick, index);
        if (tick.scratch.tracks[index].isPorted) {
            putAt(tick, index, Thing::object(own.portalEnd));
        } else if (tick.scratch.tracks[index].teleported && own.checkpoint) {
            putAt(tick, index, *own.checkpoint);
        }
        own.portalEnd = -1;
    }
}

void rememberArrivals(const TickContext& tick) {
    std::vector<ContactKey>& keys = tick.state.contacts;
    for (const int index : travellersOf(tick)) {
        if (tick.scratch.tracks[index].isPorted) {
            rememberOverlaps(tick, index);
            std::ranges::sort(keys);
            keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
        }
    }
}

} // namespace graze::core
