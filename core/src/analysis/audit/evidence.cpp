#include "analysis/audit/evidence.h"

#include "analysis/audit/frame_geometry.h"

namespace graze::core {
namespace {

bool hasSolids(const Level& level) {
    const Scene& scene = level.scene();
    bool found = std::ranges::any_of(allSides, [&](Side side) { return scene.world.hasEdge(side, EdgeKind::Solid); }) ||
                 std::ranges::any_of(scene.layers, [](const Layer& layer) { return layer.cells.filled() > 0; });
    const auto note = [&](int, const Object& object, const auto&...) {
        found = found || (object.surface.solid && !object.isMarker() &&
                          (!isMover(kindOf(object.motion)) || level.bodies().size() > 1));
    };
    level.objects().forActors(note);
    level.objects().forStill(Box::at({}).grown(infinity), note);
    return found;
}

} // namespace

Evidence withEvidenceOf(const FrameGeometry* before, const FrameGeometry& now, Evidence known) {
    using enum Evidence;
    const auto note = [&](Evidence part, bool isThere) { known = isThere ? known | part : known; };
    for (int body = 0; body < now.bodyCount() && !includes(known, Bodies); ++body) {
        note(Bodies, now.isRunning(body));
    }
    if (!includes(known, Solids) && (before == nullptr || &before->level != &now.level)) {
        note(Solids, hasSolids(now.level));
    }
    note(Steps, before != nullptr && before->frame.tick + 1 == now.frame.tick);
    for (const Contact& contact : now.frame.contacts) {
        if (contact.derived) {
            continue;
        }
        if (contact.kind == ContactKind::Touch) {
            known = known | Touches;
        } else if (!includes(known, Normals) && (!contact.b.isObject() || now.find(contact.b))) {
            known = known | Blocks;
            note(Normals, contact.hasNormal() && !contact.derivedNormal);
        }
    }
    return known;
}

const char* adviceFor(Evidence needed, Evidence known) {
    using enum Evidence;
    constexpr auto advice = std::to_array<std::pair<Evidence, const char*>>({
        {Bodies,
         R"(No body was recorded. List what moves in "bodies", with a shape and an id that is not the level's.)"},
        {Solids, R"(Nothing is solid. Name the level in the header's "scene", or record walls with "static": true.)"},
        {Steps, "No two ticks in a row were recorded. Write a frame for every tick, and count them up by 1."},
        {Normals, R"(No block had a normal. Record "contacts" with "a", "normal", and the solid's id as "b".)"},
        {Blocks, R"(No block was reported. Record "contacts" with "a", "kind": "block", and the solid's id as "b".)"},
        {Touches,
         R"(No touch was reported. Record "contacts" with "a", "kind": "touch", and the hazard or goal as "b".)"},
    });
    for (const auto& [part, text] : advice) {
        if (includes(needed | Bodies, part) && !includes(known, part)) {
            return text;
        }
    }
    return nullptr;
}

} // namespace graze::core
