#include "analysis/sentences.h"

#include "analysis/explain.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

std::string nameWithTile(const Scene& scene, const Thing& thing) {
    const std::string name = nameOf(scene, thing);
    return thing.isCell() && thing.glyph != emptyGlyph ? fmt::format("{} ({})", name, tileNameOf(scene, thing.glyph))
                                                       : name;
}

/// What `a` did, and the word that joins that to `b`.
std::pair<std::string, std::string_view> verbOf(const Event& event) {
    switch (event.type) {
    case EventType::Jump: return {"jumped", "from"};
    case EventType::Damage: return {fmt::format("lost {} health", roundedText(event.amount)), "to"};
    case EventType::Goal: return {event.b ? "reached" : "reached the goal", ""};
    case EventType::Switch: return {event.b ? "set off" : "set off a switch", ""};
    case EventType::Stuck: return {"is stuck", "in"};
    case EventType::Dash: return {"dashed", "at"};
    case EventType::Spring: return {"was thrown", "by"};
    case EventType::Checkpoint: return {"reached a checkpoint", "at"};
    case EventType::Pickup: return {event.b ? "picked up" : "picked something up", ""};
    case EventType::Teleport: return {"was teleported", "by"};
    case EventType::Crumble: return {event.b ? "loosened" : "loosened something", ""};
    case EventType::Stomp: return {"stomped", "on"};
    case EventType::Other: return {"raised " + inQuotes(event.word), "with"};
    case EventType::Death: break;
    }
    switch (event.cause) {
    case DeathCause::Hazard: return {"was killed", "by"};
    case DeathCause::Damage: return {"lost its last health", "to"};
    case DeathCause::Crush: return {"was crushed", "by"};
    case DeathCause::Edge: return {"died", "past"};
    case DeathCause::Other: break;
    }
    return {"died", "at"};
}

} // namespace

std::string beginningOf(const Scene& scene, const Contact& contact) {
    const std::string_view verb =
        contact.derived ? "overlaps" : (contact.kind == ContactKind::Block ? "hit" : "touched");
    return fmt::format("{} {} {}{}", scene.objects[contact.a].id, verb, nameWithTile(scene, contact.b),
                       contact.hasNormal() ? fmt::format(" with its {} side", keyword(contact.side())) : "");
}

std::string endOf(const Scene& scene, const Contact& contact) {
    return fmt::format("{} {} {}", scene.objects[contact.a].id,
                       contact.kind == ContactKind::Block && !contact.derived ? "is no longer blocked by" : "left",
                       nameWithTile(scene, contact.b));
}

std::string sentenceOf(const Scene& scene, const Event& event) {
    const auto [verb, joint] = verbOf(event);
    const std::string deed = fmt::format("{} {}", event.a >= 0 ? scene.objects[event.a].id : "the game", verb);
    return event.b ? fmt::format("{}{}{} {}", deed, joint.empty() ? "" : " ", joint, nameWithTile(scene, *event.b))
                   : deed;
}

std::string sentenceOf(const Item& item, Subject subject) {
    const Scene& scene = *item.frame.scene;
    if (item.contact != nullptr) {
        const Contact& contact = *item.contact;
        const std::string depth = contact.hasNormal() ? fmt::format(", {} px deep", roundedText(contact.depth)) : "";
        return subject == Subject::End ? endOf(scene, contact) : beginningOf(scene, contact) + depth;
    }
    if (item.body != nullptr) {
        return fmt::format("{} is at {}, with the velocity {}", scene.objects[item.body->object].id,
                           roundedText(item.body->at), roundedText(item.body->velocity));
    }
    if (item.finding != nullptr) {
        const std::string& text = item.finding->text;
        return text.substr(0, text.size() - (text.ends_with('.') ? 1 : 0));
    }
    return item.event != nullptr ? sentenceOf(scene, *item.event) : fmt::format("tick {}", item.frame.tick);
}

} // namespace graze::core
