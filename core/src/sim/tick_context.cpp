#include "sim/tick_context.h"

namespace graze::core {
namespace {

const Hull& turnedHull(Scratch& scratch, int index, const Body& prop, double angle) {
    auto& [shape, hull] = scratch.turnedProps[index];
    Shape turned = prop.source->shape;
    turned.angle = angle;
    if (shape != turned) {
        shape = std::move(turned);
        hull = Hull(shape);
    }
    return hull;
}

} // namespace

Obstacle TickContext::obstacleOf(int index) const {
    const Body& own = body(index);
    const BodyState& now = state.bodies[index];
    const Hull* hull = isProp(own.motion) ? &turnedHull(scratch, index, own, now.angle) : own.hull;
    const Vec2 at = isKinematic(own.motion) ? pathAt(index, scratch.pathTime) : now.at;
    return {Thing::object(own.object), {hull, at}, &own.source->surface, index};
}

void TickContext::bend(int index, double time, Vec2 at) const {
    int& last = scratch.tracks[index].lastBend;
    scratch.bends.push_back({{time, at}, last});
    last = static_cast<int>(scratch.bends.size()) - 1;
    scratch.grid.cover(index, body(index).boundsAt(at));
}

void TickContext::addContact(int mover, const Obstacle& other, Contact contact) const {
    GRAZE_ASSERT(isMover(body(mover).motion) && other.body != mover);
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
    const TileSet::Tile* tile = b.isCell() ? &level.tilesOf(b.index)[b.glyph] : nullptr;
    return {contact.a,
            b.kind,
            b.isEdge() ? 0 : b.index,
            tile != nullptr ? tile->name : 0,
            contact.kind,
            contact.kind == ContactKind::Block ? contact.side() : Side::Left,
            tile != nullptr && level.hasMechanics() && tile->type.surface.hasMechanics() ? b.cell : Cell{}};
}

} // namespace graze::core
