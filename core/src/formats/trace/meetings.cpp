#include "analysis/audit/frame_geometry.h"
#include "formats/trace/state.h"
#include "model/limits.h"

#include <fmt/format.h>

// The parts of a frame that name things: `cells`, `contacts`, `events` and `active`.

namespace graze::core {
namespace {

constexpr auto contactKeys = std::to_array<std::string_view>(
    {"a", "b", "normal", "kind", "cell", "tile", "side", "depth", "offset", "point", "time", "new", "where"});
constexpr auto eventKeys = std::to_array<std::string_view>({"type", "a", "b", "cell", "tile", "amount", "cause"});
constexpr auto activeKeys = std::to_array<std::string_view>({"id", "from", "to", "cell", "tile"});

/// The items of a list of a fixed length. `form` shows how it is written.
std::vector<Entry> partsOf(const Entry& list, std::size_t count, std::string_view form) {
    if (list.json.type() != JsonType::Array || list.json.size() != count) {
        list.fail(fmt::format("this is no list of {} items. Write {}.", count, form));
    }
    std::vector<Entry> parts;
    list.forItems([&](const Entry& item) { parts.push_back(item); });
    return parts;
}

std::optional<double> finiteOf(const std::optional<Entry>& entry) {
    const double value = entry ? anyNumberOf(*entry) : infinity;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Vec2 normalOf(Side side) {
    return std::array{rightward, leftward, downward, upward}[static_cast<std::size_t>(side)];
}

/// The edge that `place` is nearest to, or farthest past.
Side nearestEdge(const Box& world, Vec2 place) {
    const std::array inside{place.x - world.min.x, world.max.x - place.x, place.y - world.min.y, world.max.y - place.y};
    return static_cast<Side>(std::ranges::min_element(inside) - inside.begin());
}

class MeetingReader {
public:
    explicit MeetingReader(const TraceContext& context)
        : m_context(context), m_state(context.state), m_units(context.units()) {}

    void readCell(const Entry& entry) {
        const std::vector<Entry> parts =
            partsOf(entry, 4, R"([layer, column, row, glyph], such as ["map", 3, 1, "."])");
        const std::optional<int> index = m_state.scene.findLayer(wordOf(parts[0]));
        if (!index) {
            parts[0].fail(fmt::format("no layer has the id {}. Name one of the level's.", inQuotes(wordOf(parts[0]))));
        }
        const Cell cell{parts[1].cellIndex(), parts[2].cellIndex()};
        const Layer& layer = m_state.scene.layers[*index];
        if (!layer.allowedCells().contains(cell)) {
            entry.fail("the cell lies past the limit of ±10,000,000 px. Move it nearer to 0, 0.");
        }
        const Glyph glyph = glyphOf(parts[3], *index);
        if (const Glyph old = layer.cells.at(cell); old != glyph) {
            m_replaced.try_emplace({*index, cell}, old);
            m_state.editScene().layers[*index].cells.set(cell, glyph);
        }
    }

    void readContact(const Entry& entry) {
        const Keyed keyed(entry, contactKeys, m_context.warnings);
        ReportedContact reported;
        Contact& contact = reported.contact;
        contact.normal = normalIn(keyed);
        contact.derivedNormal = !contact.hasNormal();
        const std::optional<Entry> kind = keyed["kind"];
        contact.kind = kind ? kind->keyword<ContactKind>() : keyed["normal"] ? ContactKind::Block : ContactKind::Touch;

        // Engines hand over a pair in any order.
        std::array names{keyed.require("a"), keyed.require("b")};
        const std::array bodies{bodyNamed(names[0]), bodyNamed(names[1])};
        const bool turns = bodies[1] && (!bodies[0] || (!runs(*bodies[0]) && runs(*bodies[1])));
        if (!bodies[0] && !bodies[1]) {
            m_context.warnings.add({entry.path(), R"(neither "a" nor "b" is a body here, so the contact is left out. )"
                                                  R"(Record the body in "bodies" first.)"});
            return;
        }
        contact.a = *bodies[turns ? 1 : 0];
        contact.normal = turns ? Vec2{} - contact.normal : contact.normal;
        contact.b = thingOf(names[turns ? 0 : 1], keyed, contact.a);
        if (contact.b == Thing::object(contact.a)) {
            m_context.warnings.add({entry.path(), R"("a" and "b" are one body, so the contact is left out.)"});
            return;
        }
        if (contact.b.isEdge() && contact.hasNormal()) {
            contact.b = Thing::edge(contact.side());
        }
        contact.derivedCell = contact.b.isCell() && !keyed["cell"];
        if (contact.b.isObject() && m_state.roleOf(contact.b.index) == TraceState::Role::Label) {
            m_context.warnings.countUnknownId(entry, m_state.scene.objects[contact.b.index].id);
        }
        if (const std::optional<Entry> where = keyed["where"]) {
            contact.where = m_state.noteSourceLine(wordOf(*where));
        }
        readMeasures(keyed, reported);
        m_state.contacts.push_back(std::move(reported));
        m_state.reportsContacts = true;
    }

    void readEvent(const Entry& entry) {
        const Keyed keyed(entry, eventKeys, m_context.warnings);
        Event event;
        const std::string_view type = wordOf(keyed.require("type"));
        event.type = parseKeyword<EventType>(type).value_or(EventType::Other);
        event.word = event.type == EventType::Other ? type : "";
        const std::optional<Entry> a = keyed["a"];
        event.a = a ? objectNamed(*a) : -1;
        if (const std::optional<Entry> b = keyed["b"]) {
            event.b = thingOf(*b, keyed, event.a);
        }
        event.amount = finiteOf(keyed["amount"]).value_or(0);
        if (event.type == EventType::Death) {
            const std::optional<Entry> cause = keyed["cause"];
            event.cause = parseKeyword<DeathCause>(cause ? wordOf(*cause) : "").value_or(DeathCause::Other);
        }
        m_state.frame.events.push_back(std::move(event));
    }

    void readActive(const Entry& entry) {
        const Keyed keyed(entry, activeKeys, m_context.warnings);
        ActiveSegment segment;
        segment.thing = thingOf(keyed.require("id"), keyed, -1);
        segment.edge = static_cast<int>(m_state.active.size());
        segment.round = !keyed["from"];
        if (!segment.round) {
            segment.from = m_units.placeOf(anyPairOf(keyed.require("from")));
            segment.to = m_units.placeOf(anyPairOf(keyed.require("to")));
        }
        if (const std::optional<Rect>& bounds = m_state.scene.world.bounds; bounds && segment.thing.isEdge()) {
            segment.thing = Thing::edge(nearestEdge(bounds->box(), (segment.from + segment.to) / 2));
        }
        if (segment.round ? segment.thing.isObject() : isWithinReach(segment.from) && isWithinReach(segment.to)) {
            m_state.active.push_back(segment);
        }
    }

private:
    [[nodiscard]] Glyph glyphOf(const Entry& entry, int layer) const {
        std::string_view rest = wordOf(entry);
        if (rest.empty() || rest == "." || rest == " ") {
            return emptyGlyph;
        }
        const Glyph glyph = takeCodePoint(rest);
        const std::span<const TileSet::Tile> tiles = m_state.header->start->level->tilesOf(layer).tiles();
        if (!rest.empty() || std::ranges::none_of(tiles, [&](const auto& tile) { return tile.type.glyph == glyph; })) {
            entry.fail(fmt::format(R"(unknown glyph {}. Use ".", a built-in one, or one of the level's tile_types.)",
                                   inQuotes(wordOf(entry))));
        }
        return glyph;
    }

    /// Zero if the game gave none, or none with a direction.
    [[nodiscard]] Vec2 normalIn(const Keyed& keyed) const {
        if (const std::optional<Entry> normal = keyed["normal"]) {
            const Vec2 given = m_units.directionOf(anyPairOf(*normal));
            const double size = length(given);
            return !std::isfinite(size) ? Vec2{} : std::abs(size - 1) < 1e-12 ? given : unit(given, {});
        }
        const std::optional<Entry> side = keyed["side"];
        return side ? normalOf(side->keyword<Side>()) : Vec2{};
    }

    void readMeasures(const Keyed& keyed, ReportedContact& reported) const {
        if (const std::optional<double> depth = finiteOf(keyed["depth"]);
            depth && isWithinReach({*depth * m_units.scale, 0})) {
            reported.depth = std::abs(*depth) * m_units.scale;
        }
        for (const auto& [key, target] : {std::pair("point", &reported.point), std::pair("offset", &reported.offset)}) {
            const std::optional<Entry> pair = keyed[key];
            if (const Vec2 value = pair ? m_units.placeOf(anyPairOf(*pair)) : Vec2{infinity, 0}; isWithinReach(value)) {
                *target = value;
            }
        }
        reported.contact.time = std::clamp(finiteOf(keyed["time"]).value_or(1), 0.0, 1.0);
        if (const std::optional<Entry> isNew = keyed["new"]) {
            reported.isNew = flagOf(*isNew);
        }
        if (const std::optional<Entry> tile = keyed["tile"]; tile && reported.contact.derivedCell) {
            reported.tile = wordOf(*tile);
        }
    }

    [[nodiscard]] std::optional<int> bodyNamed(const Entry& name) const {
        const std::optional<int> object = m_context.ids.find(m_state, wordOf(name));
        return object && m_state.frame.body(*object) != nullptr ? object : std::nullopt;
    }

    [[nodiscard]] bool runs(int object) const { return isMover(kindOf(m_state.scene.objects[object].motion)); }

    /// An unknown name becomes a label.
    [[nodiscard]] int objectNamed(const Entry& name) const {
        if (const std::optional<int> object = m_context.ids.find(m_state, wordOf(name))) {
            return *object;
        }
        Object label = Object::of(ShapeKind::Point);
        label.id = wordOf(name);
        label.visible = false;
        return TraceIds::add(m_state, name, std::move(label), TraceState::Role::Label);
    }

    /// `body` is the object that met it, or -1.
    [[nodiscard]] Thing thingOf(const Entry& name, const Keyed& keyed, int body) const {
        const Scene& scene = m_state.scene;
        if (const std::optional<Rect>& bounds = scene.world.bounds; bounds && wordOf(name) == boundsId) {
            const BodyFrame* own = m_state.frame.body(body);
            Shape shape = own != nullptr ? scene.objects[body].shape : Shape{};
            shape.at = own != nullptr ? own->at : Vec2{};
            return Thing::edge(nearestEdge(bounds->box(), boundsOf(shape).centre()));
        }
        const std::optional<int> layer = scene.findLayer(wordOf(name));
        if (!layer) {
            return Thing::object(objectNamed(name));
        }
        const std::optional<Entry> given = keyed["cell"];
        if (!given) {
            return Thing::tile(*layer, {}, emptyGlyph);
        }
        const std::vector<Entry> parts = partsOf(*given, 2, "[column, row]");
        const Cell cell{parts[0].cellIndex(), parts[1].cellIndex()};
        // A cell that the meeting changed, such as a coin, is met as it was.
        const auto replaced = m_replaced.find({*layer, cell});
        const bool changed = replaced != m_replaced.end() && replaced->second != emptyGlyph;
        return Thing::tile(*layer, cell, changed ? replaced->second : scene.layers[*layer].cells.at(cell));
    }

    const TraceContext& m_context;
    TraceState& m_state;
    const TraceUnits& m_units;
    std::map<std::pair<int, Cell>, Glyph> m_replaced; ///< What this frame's `cells` held before, by layer.
};

} // namespace

void readMeetings(const TraceContext& context, const Keyed& frame) {
    context.state.contacts.clear();
    context.state.frame.events.clear();
    context.state.active.clear();
    MeetingReader reader(context);
    frame.forItems("cells", [&](const Entry& entry) { reader.readCell(entry); });
    frame.forItems("contacts", [&](const Entry& entry) { reader.readContact(entry); });
    frame.forItems("events", [&](const Entry& entry) { reader.readEvent(entry); });
    frame.forItems("active", [&](const Entry& entry) { reader.readActive(entry); });
}

} // namespace graze::core
