#pragma once

#include "level/level.h"
#include "model/text.h"

namespace graze::core {

/// An object's shape in the frame as it collides: a player or bouncer is upright, however it is drawn.
[[nodiscard]] inline Shape collidingShape(const Frame& frame, int object) {
    const Object& own = frame.scene->objects[object];
    Shape shape = own.shape;
    if (const BodyFrame* body = frame.body(object)) {
        shape.at = body->at;
        shape.angle = isMover(kindOf(own.motion)) && !body->recorded ? 0 : body->angle;
    }
    return shape;
}

/// The box round a body of `frame`, which is of `level`. It is quick for a body that cannot turn.
[[nodiscard]] inline Box boxOf(const Level& level, const Frame& frame, const BodyFrame& body) {
    const Body& own = level.bodies()[&body - frame.bodies.data()];
    return body.recorded || !isMover(own.motion) ? boundsOf(collidingShape(frame, body.object)) : own.boundsAt(body.at);
}

/// The first player that is there, or else the first body; -1 if nothing moves. Of a game's own bodies, any of which
/// may be its player, one that is called so goes first.
[[nodiscard]] inline int leadingBody(const Frame& frame) {
    std::optional<int> first;
    for (const BodyFrame& body : frame.bodies) {
        const Object& object = frame.scene->objects[body.object];
        if (!isPlayer(kindOf(object.motion)) || frame.isGone(body.object)) {
            continue;
        }
        if (!body.recorded || containsIgnoringCase(object.id, "player") || containsIgnoringCase(object.id, "hero")) {
            return body.object;
        }
        first = first.value_or(body.object);
    }
    return first.value_or(frame.bodies.empty() ? -1 : frame.bodies.front().object);
}

} // namespace graze::core
