#include "sim/tick_context.h"

namespace graze::core {
namespace {

const Hull& turnedSpike(Scratch& scratch, int index, const Body& body, double angle) {
    auto& [shape, hull] = scratch.turnedSpikes[index];
    if (shape.kind != ShapeKind::Spike || shape.angle != angle || shape.size != body.source->shape.size) {
        shape = body.source->shape;
        shape.angle = angle;
        hull = Hull(shape);
    }
    return hull;
}

} // namespace

Obstacle TickContext::obstacleOf(int index) const {
    const Body& own = body(index);
    const BodyState& now = state.bodies[index];
    const Hull* hull = own.motion == MotionKind::Recycle ? &turnedSpike(scratch, index, own, now.angle) : own.hull;
    const Vec2 at = own.motion == MotionKind::Path ? pathAt(index, scratch.pathTime) : now.at;
    return {Thing::object(own.object), {hull, at}, &own.source->surface, index};
}

Meeting TickContext::meeting(int mover, const Obstacle& other) const {
    const Body& own = body(mover);
    if (own.marker || level.tags().keepsApart(own.object, other.thing)) {
        return Meeting::None;
    }
    const bool orbits = own.motion == MotionKind::Orbit;
    if (other.thing.isObject() &&
        ((orbits && own.link == other.thing.index) || state.isGone(level.doorOf(other.thing.index)))) {
        return Meeting::None;
    }
    if (other.body >= 0) {
        const Body& theirs = body(other.body);
        if (theirs.marker || (theirs.motion == MotionKind::Orbit && theirs.link == own.object)) {
            return Meeting::None;
        }
        if (theirs.motion != MotionKind::Path) {
            return own.solid && theirs.solid ? Meeting::Block : Meeting::Touch;
        }
    }
    if (orbits || !other.surface->solid) {
        return Meeting::Touch;
    }
    return other.surface->oneWay ? Meeting::OneWay : Meeting::Block;
}

void TickContext::bend(int index, double time, Vec2 at) const {
    int& last = scratch.tracks[index].lastBend;
    scratch.bends.push_back({{time, at}, last});
    last = static_cast<int>(scratch.bends.size()) - 1;
    scratch.grid.cover(index, body(index).boundsAt(at));
}

bool TickContext::leads(int mover, int other) const {
    if (other < 0 || !isMover(body(other).motion)) {
        return true;
    }
    const bool player = isPlayer(body(mover).motion);
    return player == isPlayer(body(other).motion) ? mover < other : player;
}

void TickContext::addContact(int mover, const Obstacle& other, Contact contact) const {
    contact.a = body(mover).object;
    contact.b = other.thing;
    if (!leads(mover, other.body)) {
        std::swap(contact.a, contact.b.index);
        std::swap(contact.wanted, contact.other);
        contact.normal = -contact.normal;
    }
    scratch.contacts.push_back(contact);
}

ContactKey TickContext::keyOf(const Contact& contact) const {
    const Thing& b = contact.b;
    return {contact.a,
            b.kind,
            b.isEdge() ? 0 : b.index,
            b.isCell() ? level.tilesOf(b.index)[b.glyph].name : 0,
            contact.kind,
            contact.kind == ContactKind::Block ? contact.side() : Side::Left};
}

} // namespace graze::core
