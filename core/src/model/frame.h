#pragma once

#include "model/index_set.h"
#include "model/input.h"
#include "model/properties.h"

namespace graze::core {

/// Something that a body can meet. Things compare in scene order: edges, cells row by row, objects.
struct Thing {
    enum class Kind : std::uint8_t { Edge, Cell, Object };

    Kind kind = Kind::Object;
    int index = 0; ///< A `Side`, a layer or an object.
    Cell cell;
    Glyph glyph = emptyGlyph;

    static Thing edge(Side side) { return {Kind::Edge, static_cast<int>(side), {}, emptyGlyph}; }
    static Thing tile(int layer, Cell cell, Glyph glyph) { return {Kind::Cell, layer, cell, glyph}; }
    static Thing object(int index) { return {Kind::Object, index, {}, emptyGlyph}; }

    [[nodiscard]] bool isEdge() const { return kind == Kind::Edge; }
    [[nodiscard]] bool isCell() const { return kind == Kind::Cell; }
    [[nodiscard]] bool isObject() const { return kind == Kind::Object; }

    friend auto operator<=>(const Thing&, const Thing&) = default;
};

enum class ContactKind : std::uint8_t { Block, Touch };

template <>
struct Keywords<ContactKind> {
    static constexpr auto words = std::to_array<std::string_view>({"block", "touch"});
};

/// The side of a body that hit, given the way it must go to get clear. Equal parts count as vertical.
inline Side sideOf(Vec2 normal) {
    if (std::abs(normal.x) > std::abs(normal.y) + 1e-9) {
        return normal.x > 0 ? Side::Left : Side::Right;
    }
    return normal.y > 0 ? Side::Top : Side::Bottom;
}

struct Contact {
    int a = 0; ///< The moving body, as an object's index.
    Thing b;
    ContactKind kind = ContactKind::Block;
    bool isNew = false;
    bool derived = false;       ///< The game did not report it: Graze worked it out from the shapes.
    bool derivedNormal = false; ///< The game gave no normal, so any that it has is Graze's.
    bool derivedCell = false;   ///< The game named only a layer. With no cell near, `b` has the empty glyph.
    std::int16_t where = -1;    ///< For `Frame::sourceLine`.
    Vec2 normal;                ///< Unit length; the way `a` must go to get clear of `b`. See `hasNormal`.

    double depth = 0; ///< px
    Vec2 point;
    double time = 0; ///< Share of the tick.
    Box wanted;      ///< `a`'s bounds where it wanted to be.
    Box other;       ///< `b`'s bounds, where it wanted to be if it moved too.

    /// A game's contact with a mere label may have none. Its side then means nothing.
    [[nodiscard]] bool hasNormal() const { return normal != Vec2{}; }
    [[nodiscard]] Side side() const { return sideOf(normal); }

    /// Meaningless for a world edge, which has no end.
    [[nodiscard]] Vec2 offsets() const { return penetrationOffsets(wanted, other); }

    friend bool operator==(const Contact&, const Contact&) = default;
};

/// Only a game's trace has `Other`: a word of the game's own, or no cause given.
enum class EventType : std::uint8_t {
    Jump,
    Damage,
    Death,
    Goal,
    Switch,
    Stuck,
    Dash,
    Spring,
    Checkpoint,
    Pickup,
    Teleport,
    Crumble,
    Stomp,
    Other
};
enum class DeathCause : std::uint8_t { Hazard, Damage, Crush, Edge, Other };

template <>
struct Keywords<EventType> {
    static constexpr auto words =
        std::to_array<std::string_view>({"jump", "damage", "death", "goal", "switch", "stuck", "dash", "spring",
                                         "checkpoint", "pickup", "teleport", "crumble", "stomp", "other"});
};
template <>
struct Keywords<DeathCause> {
    static constexpr auto words = std::to_array<std::string_view>({"hazard", "damage", "crush", "edge", "other"});
};

struct Event {
    EventType type = EventType::Jump;
    int a = 0; ///< An object's index, or -1 if a game named none.
    std::optional<Thing> b = std::nullopt;
    double amount = 0;                     ///< Of damage.
    DeathCause cause = DeathCause::Hazard; ///< Of a death.
    std::string word = {};                 ///< The game's own, if `type` is `Other`.

    friend bool operator==(const Event&, const Event&) = default;
};

/// The word for its type in files and queries.
inline std::string_view typeOf(const Event& event) {
    return event.type == EventType::Other ? std::string_view(event.word) : keyword(event.type);
}

struct BodyFrame {
    int object = 0;
    Vec2 at;
    Vec2 velocity;
    double angle = 0;
    std::optional<double> health;
    std::optional<bool> grounded;
    bool teleported = false;

    /// A game's own body. Its motion in the scene only stands in for the game's code: it may have any shape, its angle
    /// counts, and if it is solid it blocks bodies that are not.
    bool recorded = false;

    bool derivedVelocity = false; ///< The game gives none, so it is the move of the tick.
    std::int16_t where = -1;      ///< For `Frame::sourceLine`.

    std::vector<Vec2> via; ///< The corners of its way within the tick.

    std::optional<Vec2> wanted;                  ///< Where a game was going to put it, before collision.
    std::shared_ptr<const Variables> properties; ///< Null if a game gave none.

    friend bool operator==(const BodyFrame&, const BodyFrame&) = default;
};

/// A shape that a game wants drawn in one frame, such as a ray cast.
struct Mark {
    Shape shape;
    std::string label;
    std::string color; ///< Empty for the default.

    friend bool operator==(const Mark&, const Mark&) = default;
};

/// All that is known of one tick.
struct Frame {
    Tick tick = 0;
    std::optional<double> time; ///< Seconds, from a game with a variable time step.

    /// What its indices refer to. A recording whose objects come, go or change shape gives later frames another one,
    /// in which objects keep their indices and new ones come last. A mere label of a game is an invisible point in it.

    std::shared_ptr<const Scene> scene;

    Input input;
    std::vector<std::string> otherButtons;
    std::vector<BodyFrame> bodies; ///< In scene order.
    IndexSet gone;                 ///< Objects that are out of the scene.
    std::vector<int> returned;     ///< Objects that came back in this tick, in order.
    std::vector<Contact> contacts; ///< By `a`, then time, then `b`.
    std::vector<Event> events;
    std::vector<std::string> log; ///< A game's log lines, and its other output since the frame before.
    std::vector<Mark> marks;
    std::vector<std::string> sourceLines; ///< The places in a game's code that it names, such as "player.lua:212".

    // Only Graze's own runs have these.

    std::vector<Thing> goneCells;    ///< They are not in `scene`.
    std::vector<Thing> changedCells; ///< Those that went or came back in this tick, with their glyph while there.
    std::vector<Thing> crumbling;    ///< What is about to go, in scene order.
    std::vector<Thing> checkpoints;  ///< The players'.
    Counts pickups;                  ///< What is held, with every name that the level has.

    /// Null if that object is no body.
    [[nodiscard]] const BodyFrame* body(int object) const {
        const auto found = std::ranges::lower_bound(bodies, object, {}, &BodyFrame::object);
        return found != bodies.end() && found->object == object ? &*found : nullptr;
    }
    [[nodiscard]] bool isGone(int object) const { return gone.contains(object); }

    /// What the `where` of a body or a contact stands for. Empty if the game named no line.
    [[nodiscard]] std::string_view sourceLine(int where) const {
        return where >= 0 ? std::string_view(sourceLines[where]) : std::string_view();
    }

    /// The contacts in which that object is `a`.
    [[nodiscard]] std::span<const Contact> contactsOf(int object) const {
        const auto range = std::ranges::equal_range(contacts, object, {}, &Contact::a);
        return {range.begin(), range.end()};
    }
};

/// The id that files use for a thing: its own, its layer's, or "bounds".
[[nodiscard]] std::string_view idOf(const Scene& scene, const Thing& thing);

/// The name of a cell's tile type.
[[nodiscard]] std::string tileNameOf(const Scene& scene, Glyph glyph);

/// Whether two things count as one for a contact that goes on: all edges do, and all cells of one name in a layer,
/// unless they have mechanics.
[[nodiscard]] bool isSameThing(const Scene& scene, const Thing& a, const Thing& b);

} // namespace graze::core
