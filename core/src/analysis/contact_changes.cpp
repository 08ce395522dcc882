#include "analysis/contact_changes.h"

#include "geometry/trig.h"
#include "model/motion_type.h"

namespace graze::core {
namespace {

/// Whether two contacts of one body, in neighbouring ticks, are one that goes on.
bool goesOn(const Scene& scene, const Contact& a, const Contact& b) {
    if (a.kind != b.kind) {
        return false;
    }
    if (a.kind == ContactKind::Touch || !a.hasNormal() || !b.hasNormal()) {
        return isSameThing(scene, a.b, b.b);
    }
    // Sliding round a curve changes the side without a new hit. A bouncer never slides: each hit of it is its own.
    constexpr double cosineOf30 = 0.866;
    if (isBouncer(kindOf(scene.objects[a.a].motion))) {
        return a.side() == b.side() && isSameThing(scene, a.b, b.b);
    }
    // Another thing is the same floor or wall only if it joins on, or lies in the same line.
    constexpr double joint = 1; // px
    const bool joinsOn = isSameThing(scene, a.b, b.b) || a.other.grown(joint).meets(b.other) ||
                         std::abs(dot(a.point - b.point, a.normal)) <= joint;
    return joinsOn && (a.side() == b.side() || dot(a.normal, b.normal) > cosineOf30);
}

std::vector<const Contact*> withoutSequel(const Scene& scene, const Frame& frame, const Frame& neighbour) {
    std::vector<const Contact*> found;
    for (const Contact& contact : frame.contacts) {
        if (!isPatrolling(frame, contact) &&
            std::ranges::none_of(neighbour.contactsOf(contact.a),
                                 [&](const Contact& other) { return goesOn(scene, contact, other); })) {
            found.push_back(&contact);
        }
    }
    return found;
}

} // namespace

bool isResting(const Frame& frame, const Contact& contact) {
    if (contact.kind != ContactKind::Block) {
        return false;
    }
    if (const BodyFrame* body = frame.body(contact.a); body != nullptr && body->recorded) {
        return contact.hasNormal() && contact.side() == Side::Bottom;
    }
    const std::optional<Gait> gait = gaitOf(frame.scene->objects[contact.a].motion);
    return gait && -contact.normal.y >= direction(gait->maxSlope).x - 1e-9;
}

bool isPatrolling(const Frame& frame, const Contact& contact) {
    return contact.kind == ContactKind::Block && isNpc(kindOf(frame.scene->objects[contact.a].motion));
}

std::vector<const Contact*> begunContacts(const Frame& before, const Frame& now) {
    std::vector<const Contact*> begun = withoutSequel(*now.scene, now, before);
    std::erase_if(begun, [&](const Contact* contact) {
        const BodyFrame* body = before.body(contact->a);
        return body != nullptr && body->grounded == true && isResting(now, *contact);
    });
    return begun;
}

std::vector<const Contact*> endedContacts(const Frame& before, const Frame& now) {
    return withoutSequel(*now.scene, before, now);
}

} // namespace graze::core
