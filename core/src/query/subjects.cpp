#include "query/subjects.h"

namespace graze::core {
namespace {

using enum QueryField::Type;

Reading number(std::optional<double> value) {
    return {.number = value};
}

Reading flag(std::optional<bool> value) {
    return value ? number(*value ? 1 : 0) : Reading{};
}

Reading text(std::string_view value) {
    return {.text = std::string(value)};
}

const Thing* otherThing(const Item& item) {
    if (item.contact != nullptr) {
        return &item.contact->b;
    }
    return item.event->b ? &*item.event->b : nullptr;
}

const Thing* otherCell(const Item& item) {
    const Thing* thing = otherThing(item);
    return thing != nullptr && thing->isCell() && thing->glyph != emptyGlyph ? thing : nullptr;
}

Reading readA(const Item& item) {
    if (item.finding != nullptr) {
        return text(item.finding->a);
    }
    const int object = item.contact != nullptr ? item.contact->a : item.event->a;
    return object >= 0 ? text(item.frame.scene->objects[object].id) : Reading{};
}

Reading readB(const Item& item) {
    if (item.finding != nullptr) {
        return item.finding->b.empty() ? Reading{} : text(item.finding->b);
    }
    const Thing* thing = otherThing(item);
    return thing != nullptr ? text(idOf(*item.frame.scene, *thing)) : Reading{};
}

Reading readWith(const Item& item) {
    return {.text = readA(item).text, .other = readB(item).text};
}

Reading readTile(const Item& item) {
    const Thing* cell = otherCell(item);
    return cell != nullptr ? text(tileNameOf(*item.frame.scene, cell->glyph)) : Reading{};
}

template <int Cell::*Part>
Reading readCell(const Item& item) {
    const Thing* cell = otherCell(item);
    return cell != nullptr ? number(cell->cell.*Part) : Reading{};
}

template <double Vec2::*Part>
Reading readOffset(const Item& item) {
    return item.contact->b.isEdge() ? Reading{} : number(item.contact->offsets().*Part);
}

Reading readProperty(const Item& item) {
    const Variable* property = item.body->properties ? item.body->properties->find(item.property) : nullptr;
    return property != nullptr ? Reading{.number = property->number, .text = property->text} : Reading{};
}

constexpr auto contactFields = std::to_array<QueryField>({
    {"a", Id, readA},
    {"b", Id, readB},
    {"with", Id, readWith},
    {"side", Keyword,
     [](const Item& i) { return i.contact->hasNormal() ? text(keyword(i.contact->side())) : Reading{}; },
     Keywords<Side>::words},
    {"kind", Keyword, [](const Item& i) { return text(keyword(i.contact->kind)); }, Keywords<ContactKind>::words},
    {"depth", Number, [](const Item& i) { return number(i.contact->depth); }},
    {"tile", Tile, readTile},
    {"column", Number, readCell<&Cell::column>},
    {"row", Number, readCell<&Cell::row>},
    {"new", Flag, [](const Item& i) { return flag(i.contact->isNew); }},
    {"time", Number, [](const Item& i) { return number(i.contact->time); }},
    {"x", Number, [](const Item& i) { return number(i.contact->point.x); }},
    {"y", Number, [](const Item& i) { return number(i.contact->point.y); }},
    {"nx", Number, [](const Item& i) { return number(i.contact->normal.x); }},
    {"ny", Number, [](const Item& i) { return number(i.contact->normal.y); }},
    {"offset_x", Number, readOffset<&Vec2::x>},
    {"offset_y", Number, readOffset<&Vec2::y>},
    {"where", Text, [](const Item& i) { return text(i.frame.sourceLine(i.contact->where)); }},
});

constexpr auto bodyFields = std::to_array<QueryField>({
    {"id", Id, [](const Item& i) { return text(i.frame.scene->objects[i.body->object].id); }},
    {"x", Number, [](const Item& i) { return number(i.body->at.x); }},
    {"y", Number, [](const Item& i) { return number(i.body->at.y); }},
    {"vx", Number, [](const Item& i) { return number(i.body->velocity.x); }},
    {"vy", Number, [](const Item& i) { return number(i.body->velocity.y); }},
    {"speed", Number, [](const Item& i) { return number(length(i.body->velocity)); }},
    {"angle", Number, [](const Item& i) { return number(i.body->angle); }},
    {"health", Number, [](const Item& i) { return number(i.body->health); }},
    {"grounded", Flag, [](const Item& i) { return flag(i.body->grounded); }},
    {"teleport", Flag, [](const Item& i) { return flag(i.body->teleported); }},
    {"where", Text, [](const Item& i) { return text(i.frame.sourceLine(i.body->where)); }},
    {"properties.", Any, readProperty},
});

constexpr auto eventFields = std::to_array<QueryField>({
    {"type", Word, [](const Item& i) { return text(typeOf(*i.event)); }},
    {"a", Id, readA},
    {"b", Id, readB},
    {"with", Id, readWith},
    {"cause", Keyword,
     [](const Item& i) { return i.event->type == EventType::Death ? text(keyword(i.event->cause)) : Reading{}; },
     Keywords<DeathCause>::words},
    {"amount", Number,
     [](const Item& i) { return i.event->type == EventType::Damage ? number(i.event->amount) : Reading{}; }},
    {"tile", Tile, readTile},
    {"column", Number, readCell<&Cell::column>},
    {"row", Number, readCell<&Cell::row>},
});

constexpr auto findingFields = std::to_array<QueryField>({
    {"kind", Keyword, [](const Item& i) { return text(keyword(i.finding->kind)); }, Keywords<FindingKind>::words},
    {"a", Id, readA},
    {"b", Id, readB},
    {"with", Id, readWith},
    {"where", Text, [](const Item& i) { return text(i.finding->where); }},
    {"note", Flag, [](const Item& i) { return flag(i.finding->note); }},
});

/// The mirror of a contact's `new`.
bool hasEnded(const Moment& moment, const Contact& old) {
    const Scene& scene = *moment.now.scene;
    return std::ranges::none_of(moment.now.contactsOf(old.a), [&](const Contact& contact) {
        return contact.kind == old.kind && (old.kind == ContactKind::Touch || contact.side() == old.side()) &&
               isSameThing(scene, contact.b, old.b);
    });
}

} // namespace

std::span<const SubjectWord> subjectWords() {
    static constexpr auto words = std::to_array<SubjectWord>({
        {"contact", Subject::Contact},
        {"begin", Subject::Begin},
        {"end", Subject::End},
        {"body", Subject::Body},
        {"death", Subject::Event, EventType::Death},
        {"goal", Subject::Event, EventType::Goal},
        {"jump", Subject::Event, EventType::Jump},
        {"damage", Subject::Event, EventType::Damage},
        {"switch", Subject::Event, EventType::Switch},
        {"stuck", Subject::Event, EventType::Stuck},
        {"dash", Subject::Event, EventType::Dash},
        {"spring", Subject::Event, EventType::Spring},
        {"checkpoint", Subject::Event, EventType::Checkpoint},
        {"pickup", Subject::Event, EventType::Pickup},
        {"teleport", Subject::Event, EventType::Teleport},
        {"crumble", Subject::Event, EventType::Crumble},
        {"stomp", Subject::Event, EventType::Stomp},
        {"event", Subject::Event},
        {"finding", Subject::Finding},
    });
    return words;
}

std::span<const QueryField> fieldsOf(Subject subject) {
    switch (subject) {
    case Subject::Contact:
    case Subject::Begin:
    case Subject::End: return contactFields;
    case Subject::Body: return bodyFields;
    case Subject::Event: return eventFields;
    case Subject::Finding: return findingFields;
    case Subject::Tick: break;
    }
    return {};
}

int itemCount(const Moment& moment, Subject subject) {
    switch (subject) {
    case Subject::Contact:
    case Subject::Begin: return static_cast<int>(moment.now.contacts.size());
    case Subject::End: return static_cast<int>(moment.before.contacts.size());
    case Subject::Body: return static_cast<int>(moment.now.bodies.size());
    case Subject::Event: return static_cast<int>(moment.now.events.size());
    case Subject::Finding: return static_cast<int>(moment.findings.size());
    case Subject::Tick: break;
    }
    return 1;
}

std::optional<Item> itemAt(const Moment& moment, Subject subject, int index) {
    const Frame& now = moment.now;
    const auto onlyIf = [](bool holds, const Item& item) { return holds ? std::optional(item) : std::nullopt; };
    switch (subject) {
    case Subject::Contact: return Item{now, &now.contacts[index]};
    case Subject::Begin: return onlyIf(now.contacts[index].isNew, {now, &now.contacts[index]});
    case Subject::End:
        return onlyIf(hasEnded(moment, moment.before.contacts[index]), {moment.before, &moment.before.contacts[index]});
    case Subject::Body:
        return onlyIf(!now.isGone(now.bodies[index].object), {.frame = now, .body = &now.bodies[index]});
    case Subject::Event: return Item{.frame = now, .event = &now.events[index]};
    case Subject::Finding: return Item{.frame = now, .finding = &moment.findings[index]};
    case Subject::Tick: break;
    }
    return Item{now};
}

} // namespace graze::core
