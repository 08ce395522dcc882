#pragma once

#include "model/frame.h"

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

/// The first player, or else the first body; -1 if nothing moves.
[[nodiscard]] inline int leadingBody(const Frame& frame) {
    const auto player = std::ranges::find_if(
        frame.bodies, [&](const BodyFrame& body) { return isPlayer(kindOf(frame.scene->objects[body.object].motion)); });
    return player != frame.bodies.end() ? player->object : (frame.bodies.empty() ? -1 : frame.bodies.front().object);
}

} // namespace graze::core
