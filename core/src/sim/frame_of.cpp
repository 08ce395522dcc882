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

} // namespace

Frame frameOf(const Level& level, const State& state, const Scratch& scratch) {
    Frame frame;
    frame.tick = state.tick;
    frame.scene = level.sharedScene();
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
    }
    return frame;
}

} // namespace graze::core
