#include "sim/vanishing.h"

namespace graze::core {
namespace {

/// Where its entry is, or belongs.
auto entryOf(State& state, const Thing& thing) {
    const auto place = std::ranges::lower_bound(state.vanishing, thing, {}, &Vanishing::thing);
    return std::pair(place, place != state.vanishing.end() && place->thing == thing);
}

Obstacle obstacleOf(const TickContext& tick, const Thing& thing) {
    const Level& level = tick.level;
    if (thing.isCell()) {
        const TileSet::Tile& tile = level.tilesOf(thing.index)[thing.glyph];
        return {thing, {&tile.hull, level.scene().layers[thing.index].placeOf(thing.cell)}, &tile.type.surface};
    }
    const int body = level.bodyOf(thing.index);
    const Object& object = level.scene().objects[thing.index];
    const Vec2 at = body >= 0 ? tick.state.bodies[body].at : object.shape.at;
    return {thing, {&level.objects().hullOf(thing.index), at}, &object.surface, body};
}

/// Whether nothing that it would block is in its place.
bool hasRoom(const TickContext& tick, const Thing& thing) {
    const Obstacle place = obstacleOf(tick, thing);
    for (int index = 0; index < tick.bodyCount(); ++index) {
        const Body& body = tick.body(index);
        if (!isMover(body.motion) || index == place.body || tick.state.isGone(body.door)) {
            continue;
        }
        const Meeting meeting = meetingOf(tick.level, index, place, {});
        if ((meeting == Meeting::Block || meeting == Meeting::OneWay) &&
            overlaps(body.shapeAt(tick.state.bodies[index].at), place.shape)) {
            return false;
        }
    }
    return true;
}

void show(const TickContext& tick, const Thing& thing, Door door) {
    if (thing.isCell()) {
        tick.scratch.changedCells.push_back(thing);
    } else {
        tick.state.doors[tick.level.doorOf(thing.index)] = door;
    }
}

/// Says whether its entry is done with.
bool advance(const TickContext& tick, Vanishing& own) {
    if (own.goneIn > 0) {
        if (--own.goneIn == 0) {
            show(tick, own.thing, Door::Open);
        }
        return own.goneIn == 0 && own.backIn == Vanishing::never && own.thing.isObject();
    }
    own.backIn -= own.backIn > 0 ? 1 : 0;
    if (own.backIn != 0 || !hasRoom(tick, own.thing)) {
        return false;
    }
    show(tick, own.thing, Door::Returned);
    return true;
}

} // namespace

void takeAway(const TickContext& tick, const Thing& thing) {
    State& state = tick.state;
    const auto [entry, found] = entryOf(state, thing);
    if (thing.isCell()) {
        (found ? *entry : *state.vanishing.emplace(entry)) = {thing};
        return;
    }
    if (found) {
        state.vanishing.erase(entry);
    }
    const int door = tick.level.doorOf(thing.index);
    state.doors[door] = state.isGone(door) ? Door::Open : Door::Opening;
}

bool startCrumbling(const TickContext& tick, const Thing& thing, Vec2 ticks) {
    const auto [entry, found] = entryOf(tick.state, thing);
    if (found || tick.state.isTaken(tick.level, thing)) {
        return false;
    }
    const auto whole = [](double count) { return std::max(1, static_cast<int>(std::ceil(count))); };
    tick.state.vanishing.insert(entry, {thing, whole(ticks.x), ticks.y > 0 ? whole(ticks.y) : Vanishing::never});
    return true;
}

void advanceVanishing(const TickContext& tick) {
    for (Door& door : tick.state.doors) {
        door = isOpenOrOpening(door) ? Door::Open : Door::Shut;
    }
    std::vector<Vanishing>& all = tick.state.vanishing;
    auto kept = all.begin();
    for (Vanishing& own : all) {
        if (!advance(tick, own)) {
            *kept++ = own;
        }
    }
    all.erase(kept, all.end());
}

void bringAllBack(const TickContext& tick) {
    State& state = tick.state;
    for (Door& door : state.doors) {
        door = door == Door::Open ? Door::Returned : Door::Shut;
    }
    for (const Vanishing& own : state.vanishing) {
        if (own.thing.isCell() && own.goneIn == 0) {
            tick.scratch.changedCells.push_back(own.thing);
        }
    }
    state.vanishing.clear();
    std::ranges::fill(state.pickups, 0);
}

} // namespace graze::core
