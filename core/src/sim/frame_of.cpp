#include "sim/step.h"

namespace graze::core {
namespace {

/// The places where a way really changes direction.
std::vector<Vec2> cornersOf(std::span<const Waypoint> way) {
    std::vector<Vec2> corners;
    Vec2 last = way.front().at;
    for (std::size_t i = 1; i + 1 < way.size(); ++i) {
        const Vec2 in = way[i].at - last;
        const Vec2 out = way[i + 1].at - way[i].at;
        if (length(in) > touchTolerance && length(out) > tieTolerance && !sameDirection(unit(in), unit(out))) {
            last = corners.emplace_back(way[i].at);
        }
    }
    return corners;
}

BodyFrame bodyFrameOf(const Body& body, const BodyState& state) {
    BodyFrame frame;
    frame.object = body.object;
    frame.at = state.at;
    frame.velocity = state.velocity;
    frame.angle = state.angle;
    if (isPlayer(body.motion)) {
        frame.health = state.health;
    }
    if (hasGround(body.motion)) {
        frame.grounded = state.grounded;
    }
    return frame;
}

std::shared_ptr<const Scene> sceneWithout(const Level& level, const std::vector<Thing>& cells,
                                          Scratch::ChangedScene& last) {
    if (cells.empty()) {
        return level.sharedScene();
    }
    if (last.whole != level.sharedScene() || last.goneCells != cells) {
        Scene scene = level.scene();
        for (const Thing& cell : cells) {
            scene.layers[cell.index].cells.set(cell.cell, emptyGlyph);
        }
        last = {level.sharedScene(), cells, std::make_shared<const Scene>(std::move(scene))};
    }
    return last.scene;
}

void addMechanics(Frame& frame, const Level& level, const State& state, const Scratch& scratch) {
    for (const Vanishing& own : state.vanishing) {
        if (own.goneIn == 0 && own.thing.isCell()) {
            frame.goneCells.push_back(own.thing);
        } else if (own.goneIn > 0 && level.surfaceOf(own.thing).crumble) {
            frame.crumbling.push_back(own.thing);
        }
    }
    frame.scene = sceneWithout(level, frame.goneCells, scratch.changedScene);
    for (std::size_t name = 0; name < state.pickups.size(); ++name) {
        frame.pickups[level.pickupNames()[name]] = state.pickups[name];
    }
    for (const Destinations& own : state.destinations) {
        if (own.checkpoint) {
            frame.checkpoints.push_back(*own.checkpoint);
        }
    }
}

} // namespace

Frame frameOf(const Level& level, const State& state, const Scratch& scratch) {
    Frame frame;
    frame.tick = state.tick;
    addMechanics(frame, level, state, scratch);
    frame.input = state.input;
    frame.bodies.reserve(state.bodies.size());
    std::vector<Waypoint> way;
    for (int index = 0; index < std::ssize(state.bodies); ++index) {
        BodyFrame& body = frame.bodies.emplace_back(bodyFrameOf(level.bodies()[index], state.bodies[index]));
        if (state.tick > 0) {
            scratch.wayOf(index, body.at, way);
            body.via = cornersOf(way);
            body.teleported = scratch.tracks[index].teleported;
        }
    }
    for (std::size_t door = 0; door < state.doors.size(); ++door) {
        if (state.doors[door] == Door::Open) {
            frame.gone.set(level.doors()[door], true);
        } else if (state.doors[door] == Door::Returned) {
            frame.returned.push_back(level.doors()[door]);
        }
    }
    if (state.tick > 0) {
        frame.contacts = scratch.contacts;
        frame.events = scratch.events;
        frame.changedCells = scratch.changedCells;
    }
    return frame;
}

} // namespace graze::core
