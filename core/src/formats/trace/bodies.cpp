#include "analysis/audit/frame_geometry.h"
#include "formats/trace/properties.h"
#include "formats/trace/state.h"
#include "motions/recorded/recorded.h"

#include <fmt/format.h>

// A frame's `bodies`. What moves is a `BodyFrame`, and the scene changes only when an object comes, goes or takes
// another form, so that a level is seldom made anew.

namespace graze::core {
namespace {

using Role = TraceState::Role;

/// The keys that leave the scene as it is come first.
constexpr std::size_t frameKeyCount = 15;
constexpr auto entryKeys = std::to_array<std::string_view>(
    {"id",       "x",      "y",      "vx",      "vy",     "angle",     "health",       "grounded",
     "teleport", "via",    "gone",   "static",  "where",  "wanted",    "properties",   "shape",
     "w",        "h",      "r",      "base",    "height", "points",    "motion",       "solid",
     "one_way",  "deadly", "damage", "goal",    "opens",  "climbable", "speed_factor", "friction",
     "hurtbox",  "marker", "tags",   "ignores", "color",  "visible",   "locked",       "imported"});

bool isSet(const std::optional<Entry>& flag) {
    return flag && flagOf(*flag);
}

/// The angle by which the shape really turns about its anchor: a scene's players and bouncers stay upright.
double turnOf(const Object& object, const BodyFrame& body) {
    return isMover(kindOf(object.motion)) && !body.recorded ? 0 : body.angle;
}

std::ptrdiff_t slotOf(const TraceState& state, int object) {
    const std::vector<BodyFrame>& bodies = state.frame.bodies;
    return std::ranges::lower_bound(bodies, object, {}, &BodyFrame::object) - bodies.begin();
}

void addBody(TraceState& state, const BodyFrame& body) {
    const std::ptrdiff_t slot = slotOf(state, body.object);
    state.frame.bodies.insert(state.frame.bodies.begin() + slot, body);
    state.courses.emplace(state.courses.begin() + slot);
    if (!body.properties) {
        state.frame.bodies[slot].properties = propertiesOf(state.scene.objects[body.object].properties.text);
    }
}

/// Leaves the object in the scene where the body last was.
void removeBody(TraceState& state, int index) {
    const std::ptrdiff_t slot = slotOf(state, index);
    const BodyFrame& body = state.frame.bodies[slot];
    Object& object = state.editScene().objects.edit(index);
    object.motion = {};
    if (body.properties) {
        object.properties.text = body.properties->json;
    }
    if (isWithinReach(body.at) && std::isfinite(body.angle)) {
        object.shape.at = body.at;
        object.shape.angle = body.angle;
    }
    state.frame.bodies.erase(state.frame.bodies.begin() + slot);
    state.courses.erase(state.courses.begin() + slot);
}

BodyFrame restingBody(int index, const Object& object) {
    BodyFrame body;
    body.object = index;
    body.at = object.shape.at;
    body.angle = object.shape.angle;
    return body;
}

/// One entry of `bodies`.
class EntryReader {
public:
    EntryReader(const TraceContext& context, const Entry& entry)
        : m_context(context),
          m_state(context.state),
          m_units(context.units()),
          m_entry(entry),
          m_keyed(entry, entryKeys, context.warnings) {}

    void read() {
        const std::string_view id = wordOf(m_keyed.require("id"));
        const std::optional<int> known = m_context.ids.find(m_state, id);
        const bool isNew = !known || m_state.roleOf(*known) == Role::Label;
        if (isNew && !m_keyed["shape"] && isSet(m_keyed["gone"])) { // It may have come and gone before the trace began.
            m_context.warnings.add({m_entry.path(), "an id that is unknown is said to be gone. Check its spelling."});
            return;
        }
        m_index = isNew ? create(id, known) : *known;
        wake();
        if (const std::optional<Entry> gone = m_keyed["gone"]) {
            setGone(flagOf(*gone));
        }
        const bool wasBody = m_state.frame.body(m_index) != nullptr;
        BodyFrame resting = wasBody ? BodyFrame{} : restingBody(m_index, object());
        BodyFrame& body = wasBody ? m_state.frame.bodies[slotOf(m_state, m_index)] : resting;
        const Vec2 oldAnchor = m_units.anchorOf(object().shape, turnOf(object(), body));
        if (m_keyed.hasKeyPast(frameKeyCount)) {
            reform();
        }
        readPlace(body, oldAnchor);
        readCourse(body);
        if (!wasBody) {
            settle(resting, isNew);
        } else if (!object().isBody()) {
            removeBody(m_state, m_index);
        }
        if (m_state.frame.body(m_index) != nullptr) {
            readVelocity(slotOf(m_state, m_index));
        }
    }

private:
    [[nodiscard]] const Object& object() const { return m_state.scene.objects[m_index]; }
    [[nodiscard]] Object& editObject() const { return m_state.editScene().objects.edit(m_index); }

    /// What was only a label keeps its index.
    int create(std::string_view id, std::optional<int> label) {
        if (m_state.scene.findLayer(id)) {
            m_keyed.require("id").fail(
                fmt::format("duplicate id {}: a layer has it too. Give the body another.", inQuotes(id)));
        }
        const std::optional<Entry> shape = m_keyed["shape"];
        if (!shape) {
            m_entry.fail(fmt::format(R"(the new id {} has no shape. The first time, give it "shape", "x", "y" and its )"
                                     R"(size, such as "shape": "rect", "w": 10, "h": 14.)",
                                     inQuotes(id)));
        }
        Object object = Object::of(shape->keyword<ShapeKind>());
        object.id = id;
        readSizes(m_keyed, m_units, true, object.shape);
        checkObject(m_entry, object);
        for (const std::string_view key : {"x", "y"}) {
            static_cast<void>(m_keyed.require(key));
        }
        const Role role = isSet(m_keyed["static"]) ? Role::Level : Role::Body;
        if (role == Role::Body) {
            object.motion = Recorded{};
            object.surface.solid = false;
        }
        if (!label) {
            return TraceIds::add(m_state, m_entry, std::move(object), role);
        }
        m_state.editScene().objects.edit(*label) = std::move(object);
        m_state.setRole(*label, role);
        return *label;
    }

    /// A player of the level that was taken for unused is there from its first entry on.
    void wake() {
        if (m_index < m_state.firstAdded() && m_state.frame.body(m_index) != nullptr) {
            using Use = TraceState::Course::Use;
            if (std::exchange(m_state.courses[slotOf(m_state, m_index)].use, Use::Recorded) == Use::Unused) {
                setGone(false);
            }
        }
    }

    void setGone(bool gone) {
        Frame& frame = m_state.frame;
        if (gone == frame.isGone(m_index)) {
            return;
        }
        frame.gone.set(m_index, gone);
        if (gone) {
            std::erase(frame.returned, m_index);
            return;
        }
        frame.returned.insert(std::ranges::lower_bound(frame.returned, m_index), m_index);
        if (m_state.roleOf(m_index) == Role::Retired) {
            m_state.revive(m_index);
        }
    }

    /// Applies all that belongs in the scene. A game that says the same in every frame changes nothing.
    void reform() {
        Object next = object();
        bool whole = false;
        if (const std::optional<Entry> shape = m_keyed["shape"];
            shape && shape->keyword<ShapeKind>() != next.shape.kind) {
            const auto isBox = [](ShapeKind kind) { return kind == ShapeKind::Rect || kind == ShapeKind::Capsule; };
            Shape other = Shape::of(shape->keyword<ShapeKind>());
            whole = !isBox(other.kind) || !isBox(next.shape.kind);
            other.size = whole ? other.size : next.shape.size;
            other.at = next.shape.at;
            other.angle = next.shape.angle;
            next.shape = other;
        }
        readSizes(m_keyed, m_units, whole, next.shape);
        readMotion(next);
        readHurtbox(next);
        Fields fields = fieldsOf(next);
        std::erase_if(fields, [&](const Field& field) {
            return field.key == "health" || field.key == "hurtbox" || field.key == "properties" || !m_keyed[field.key];
        });
        if (!fields.empty()) {
            Members(m_entry).read(fields);
        }
        if (next != object()) {
            checkObject(m_entry, next);
            editObject() = std::move(next);
        }
    }

    /// A game's body stays a body, and the level stays the level, whatever they say of their motion later on.
    void readMotion(Object& next) const {
        const std::optional<Entry> entry = m_keyed["motion"];
        if (!entry || m_state.roleOf(m_index) == Role::Retired) {
            return;
        }
        Members members(*entry);
        Motion motion = motionOf(members.require("type").keyword<MotionKind>());
        members.read(fieldsOf(motion));
        if (kindOf(motion) != MotionKind::Still || m_state.roleOf(m_index) != Role::Body) {
            next.motion = std::move(motion);
        }
    }

    /// The game gives it from its own x and y.
    void readHurtbox(Object& next) const {
        const Vec2 anchor = m_units.anchorOf(next.shape, 0);
        const std::optional<Entry> entry = m_keyed.evenIfNull("hurtbox");
        if (!entry) {
            if (next.hurtbox) {
                next.hurtbox->at = next.hurtbox->at + (anchor - m_units.anchorOf(object().shape, 0));
            }
            return;
        }
        next.hurtbox.reset();
        Members(m_entry).read({{"hurtbox", &next.hurtbox}});
        if (next.hurtbox) {
            next.hurtbox = Rect{m_units.placeOf(next.hurtbox->at) + anchor, next.hurtbox->size * m_units.scale};
        }
    }

    void readPlace(BodyFrame& body, Vec2 oldAnchor) const {
        body.recorded = m_state.roleOf(m_index) == Role::Body && isMover(kindOf(object().motion));
        if (const std::optional<Entry> angle = m_keyed.evenIfNull("angle")) {
            body.angle = m_units.degreesOf(anyNumberOf(*angle));
        }
        const Vec2 anchor = m_units.anchorOf(object().shape, turnOf(object(), body));
        const std::optional<Entry> x = m_keyed.evenIfNull("x");
        const std::optional<Entry> y = m_keyed.evenIfNull("y");
        const Vec2 given = m_units.placeOf({x ? anyNumberOf(*x) : 0, y ? anyNumberOf(*y) : 0}) - anchor;
        const Vec2 kept = body.at + (oldAnchor - anchor);
        body.at = {x ? given.x : kept.x, y ? given.y : kept.y};
        if (!isWithinReach(body.at) && std::isfinite(body.at.x) && std::isfinite(body.at.y)) {
            m_context.warnings.add(
                {m_entry.path(), fmt::format("{} is far past the limit of ±10,000,000 px, and is not "
                                             "audited there.",
                                             inQuotes(object().id))});
        }
        m_keyed.forItems("via", [&](const Entry& corner) {
            if (const Vec2 place = m_units.placeOf(anyPairOf(corner)) - anchor; isWithinReach(place)) {
                body.via.push_back(place);
            }
        });
        if (const std::optional<Entry> wanted = m_keyed["wanted"]) {
            const Vec2 place = m_units.placeOf(anyPairOf(*wanted)) - anchor;
            body.wanted = isWithinReach(place) ? std::optional(place) : std::nullopt;
        }
    }

    void readVelocity(std::ptrdiff_t slot) const {
        const std::optional<Entry> vx = m_keyed.evenIfNull("vx");
        const std::optional<Entry> vy = m_keyed.evenIfNull("vy");
        if (vx || vy) {
            std::optional<Vec2>& velocity = m_state.courses[slot].velocity;
            const Vec2 given = m_units.placeOf({vx ? anyNumberOf(*vx) : 0, vy ? anyNumberOf(*vy) : 0});
            const Vec2 kept = velocity.value_or(Vec2{});
            velocity = Vec2{vx ? given.x : kept.x, vy ? given.y : kept.y};
        }
    }

    void readCourse(BodyFrame& body) const {
        if (const std::optional<Entry> where = m_keyed["where"]) {
            body.where = m_state.noteSourceLine(wordOf(*where));
        }
        if (const std::optional<Entry> properties = m_keyed["properties"]) {
            body.properties = propertiesOf(properties->json);
        }
        if (const std::optional<Entry> health = m_keyed["health"]) {
            body.health = anyNumberOf(*health);
        }
        if (const std::optional<Entry> grounded = m_keyed["grounded"]) {
            body.grounded = flagOf(*grounded);
        }
        body.teleported = body.teleported || isSet(m_keyed["teleport"]);
    }

    /// For what was no body before this entry. A part of the level becomes one when it first moves.
    void settle(const BodyFrame& body, bool isNew) const {
        const bool moved = body.at != object().shape.at || body.angle != object().shape.angle || !body.via.empty();
        const bool sound = isWithinReach(body.at) && std::isfinite(body.angle);
        const bool arrives = isNew || !m_state.hasFrame || m_state.frame.isGone(m_index);
        if (moved && arrives && sound) {
            editObject().shape.at = body.at;
            editObject().shape.angle = body.angle;
        } else if (moved && !object().isBody() && m_state.roleOf(m_index) != Role::Retired) {
            editObject().motion = Scenery{};
        }
        if (object().isBody()) {
            addBody(m_state, body);
        } else if (body.properties && body.properties->json != object().properties.text) {
            editObject().properties.text = body.properties->json;
        }
    }

    const TraceContext& m_context;
    TraceState& m_state;
    const TraceUnits& m_units;
    const Entry& m_entry;
    Keyed m_keyed;
    int m_index = 0;
};

Vec2 anchorPlaceOf(const TraceState& state, const BodyFrame& body) {
    const TraceUnits& units = state.header->units;
    if (units.anchor == Anchor::TopLeft) {
        return body.at;
    }
    const Object& object = state.scene.objects[body.object];
    return body.at + units.anchorOf(object.shape, turnOf(object, body));
}

/// A body stays one through the frame in which it goes, whose contacts may tell why it did.
void beginFrame(TraceState& state) {
    state.frame.returned.clear();
    state.frame.sourceLines.clear();
    for (std::size_t slot = state.frame.bodies.size(); slot-- > 0;) {
        BodyFrame& body = state.frame.bodies[slot];
        const int index = body.object;
        const bool gone = state.frame.isGone(index);
        body.teleported = false;
        body.via.clear();
        body.where = -1;
        body.wanted.reset();
        state.courses[slot].from = state.hasFrame && !gone ? std::optional(anchorPlaceOf(state, body)) : std::nullopt;
        if (gone && index >= state.firstAdded()) {
            Motion motion = state.scene.objects[index].motion;
            removeBody(state, index);
            state.retire(index, std::move(motion));
        }
    }
}

/// A game that records a hero of its own has no use for the level's player, and none knows the one that an import made.
void hideUnusedPlayers(TraceState& state) {
    using Use = TraceState::Course::Use;
    const std::vector<BodyFrame>& bodies = state.frame.bodies;
    for (std::size_t slot = 0; slot < bodies.size() && bodies[slot].object < state.firstAdded(); ++slot) {
        const Object& object = state.scene.objects[bodies[slot].object];
        if (state.courses[slot].use == Use::Unknown && isPlayer(kindOf(object.motion)) &&
            (object.imported || std::ranges::any_of(bodies, &BodyFrame::recorded))) {
            state.courses[slot].use = Use::Unused;
            state.frame.gone.set(bodies[slot].object, true);
        }
    }
}

} // namespace

void readBodies(const TraceContext& context, const Keyed& frame, Tick ticks, double seconds) {
    TraceState& state = context.state;
    beginFrame(state);
    frame.forItems("bodies", [&](const Entry& entry) { EntryReader(context, entry).read(); });
    hideUnusedPlayers(state);
    for (std::size_t slot = 0; slot < state.courses.size(); ++slot) {
        BodyFrame& body = state.frame.bodies[slot];
        const TraceState::Course& course = state.courses[slot];
        body.derivedVelocity = !course.velocity;
        if (course.velocity) {
            body.velocity = *course.velocity * (context.units().perSecond ? seconds : 1);
        } else {
            const Vec2 move = course.from && !body.teleported ? anchorPlaceOf(state, body) - *course.from : Vec2{};
            body.velocity = isWithinReach(move) ? move / static_cast<double>(ticks) : Vec2{};
        }
    }
}

} // namespace graze::core
