#include "analysis/audit/evidence.h"

#include "analysis/audit/body_step.h"

namespace graze::core {
namespace {

constexpr Evidence only(Evidence part, bool isThere) {
    return isThere ? part : Evidence::None;
}

Evidence evidenceOf(const Surface& surface) {
    return only(Evidence::Solids, surface.solid) | only(Evidence::Hazards, isHazard(surface) || surface.goal);
}

/// A body cannot block itself.
Evidence evidenceOf(const Object& object, const Level& level) {
    const bool isAlone = isMover(kindOf(object.motion)) && level.bodies().size() == 1;
    return object.isMarker() || isAlone ? Evidence::None : evidenceOf(object.surface);
}

Evidence evidenceOfReports(const FrameGeometry& now, Evidence known) {
    using enum Evidence;
    for (const Contact& contact : now.frame.contacts) {
        if (contact.derived) {
            continue;
        }
        known = known | Contacts | only(Touches, contact.kind == ContactKind::Touch);
        if (contact.kind == ContactKind::Block && !includes(known, Normals) &&
            (!contact.b.isObject() || now.find(contact.b))) {
            known = known | Blocks | only(Normals, contact.hasNormal() && !contact.derivedNormal);
        }
    }
    for (const Event& event : now.frame.events) {
        known = known | only(Touches, event.type == EventType::Death && event.b);
    }
    return known | only(Input, directionOfKeys(now.frame.input) != Vec2{});
}

} // namespace

Evidence evidenceOf(const Level& level) {
    Evidence found = Evidence::None;
    const auto note = [&](int, const Object& object, const auto&...) { found = found | evidenceOf(object, level); };
    level.objects().forActors(note);
    level.objects().forStill(Box::at({}).grown(infinity), note);
    for (int layer = 0; layer < std::ssize(level.scene().layers); ++layer) {
        Glyph last = emptyGlyph;
        level.scene().layers[layer].cells.forCells(CellRange::all(), [&](Cell, Glyph glyph) {
            if (std::exchange(last, glyph) != glyph) {
                found = found | evidenceOf(level.tilesOf(layer)[glyph].type.surface);
            }
        });
    }
    return found;
}

Evidence withEvidenceOf(const FrameGeometry* before, const FrameGeometry& now, Evidence known) {
    using enum Evidence;
    for (int body = 0; body < now.bodyCount() && !includes(known, Bodies); ++body) {
        known = known | only(Bodies, now.isRunning(body));
    }
    if (before != nullptr) {
        const ObjectList& objects = now.level.scene().objects;
        for (int index = before->level.scene().objects.size(); index < objects.size(); ++index) {
            known = known | evidenceOf(objects[index], now.level);
        }
        known = known | only(Steps, before->frame.tick + 1 == now.frame.tick);
    }
    return evidenceOfReports(now, known);
}

Evidence evidenceOf(const BodyStep& step) {
    using enum Evidence;
    const Surroundings& around = step.around;
    const std::optional<Abutment>& floor = around.floor;
    const double last = step.history.seconds;
    const auto isSolid = [](const std::optional<Abutment>& own) { return own && !own->solid.thing.isEdge(); };
    return only(Solids, isSolid(floor) || isSolid(around.leftWall) || isSolid(around.rightWall)) |
           only(Hazards, around.atHazard) | only(Grounded, step.state().grounded.has_value()) |
           only(Velocities, !step.state().derivedVelocity) | only(Lifts, floor && floor->move != Vec2{}) |
           only(Slopes, floor && floor->isSlope()) |
           only(Times,
                step.seconds > 0 && last > 0 && std::max(step.seconds, last) > 1.2 * std::min(step.seconds, last));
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
        {Hazards,
         R"(There is no hazard or goal. Record one with "deadly": true, or pick it with the header's "rules".)"},
        {Contacts, R"(No contact was reported. Record "contacts" with "a", and what it met as "b".)"},
        {Grounded, R"(No body has "grounded". Record the flag by which the game lets it jump.)"},
        {Velocities,
         R"(No body has a velocity. Record "vx" and "vy", or give the body fields of those names for its recorder to find.)"},
        {Times, R"(The time step never varied. Record "time" in each frame, and play at unlike frame rates.)"},
        {Input, R"(No direction was held. Record the keys in "input", as "left" and "right".)"},
        {Lifts, "No body stood on a solid that moves."},
        {Slopes, "No body stood on a slope."},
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
