#include "analysis/contact_changes.h"

namespace graze::core {
namespace {

/// Whether two contacts of one body, in neighbouring ticks, are one that goes on.
bool goesOn(const Scene& scene, const Contact& a, const Contact& b) {
    if (a.kind != b.kind) {
        return false;
    }
    if (a.kind == ContactKind::Touch) {
        return isSameThing(scene, a.b, b.b);
    }
    // Sliding round a curve changes the side without a new hit. A bouncer never slides: each hit of it is its own.
    constexpr double cosineOf30 = 0.866;
    if (kindOf(scene.objects[a.a].motion) == MotionKind::Bounce) {
        return a.side() == b.side() && isSameThing(scene, a.b, b.b);
    }
    return a.side() == b.side() || dot(a.normal, b.normal) > cosineOf30;
}

std::vector<const Contact*> withoutSequel(const Frame& frame, const Frame& neighbour) {
    std::vector<const Contact*> found;
    for (const Contact& contact : frame.contacts) {
        if (std::ranges::none_of(neighbour.contactsOf(contact.a),
                                 [&](const Contact& other) { return goesOn(*frame.scene, contact, other); })) {
            found.push_back(&contact);
        }
    }
    return found;
}

} // namespace

std::vector<const Contact*> begunContacts(const Frame& before, const Frame& now) {
    return withoutSequel(now, before);
}

std::vector<const Contact*> endedContacts(const Frame& before, const Frame& now) {
    return withoutSequel(before, now);
}

} // namespace graze::core
