#pragma once

#include "formats/trace/header.h"
#include "model/detail.h"
#include "motions/recorded/recorded.h"
#include <unordered_map>

namespace graze::core {

/// A contact as far as the game told it.
struct ReportedContact {
    Contact contact;
    std::string tile; ///< The name of a cell's type, if the game gave that and not the cell.
    std::optional<double> depth;
    std::optional<Vec2> point;
    std::optional<Vec2> offset;
    std::optional<bool> isNew;
};

/// A game's output that is no part of the trace. Of a flood, only the latest lines are kept.
class OtherOutput {
public:
    void add(std::string_view line);
    [[nodiscard]] std::vector<std::string> lines() const;

private:
    std::vector<std::string> m_lines;
    std::uint64_t m_dropped = 0;
};

/// What the lines of a run add up to so far. A copy is all that is needed to read on from there.
struct TraceState {
    /// What an object that the trace added is.
    enum class Role : std::uint8_t {
        Level,   ///< It said `static`.
        Body,    ///< A game's body.
        Retired, ///< A body that is gone. It lies in the scene unseen and still, and costs a frame nothing.
        Label,   ///< Only a name in a contact or event.
    };

    /// What retiring takes from an object. These are the usual values, which need not be kept.
    struct Kept {
        Role role = Role::Body;
        Motion motion = Recorded{};
        bool visible = true;
        bool marker = false;
        std::vector<std::string> ignores;
        std::vector<std::string> opens;

        friend bool operator==(const Kept&, const Kept&) = default;
    };

    /// What is known of a body beside its `BodyFrame`.
    struct Course {
        enum class Use : std::uint8_t { Unknown, Recorded, Unused };

        std::optional<Vec2> velocity; ///< As last given, in px a tick or a second.
        std::optional<Vec2> from;     ///< Its anchor in the frame before.
        Use use = Use::Unknown;       ///< For a body of the level.
    };

    TraceState() = default;
    explicit TraceState(std::shared_ptr<const TraceHeader> header);

    std::shared_ptr<const TraceHeader> header; ///< Null before the first.
    Scene scene;
    std::uint64_t revision = 0;    ///< Of the scene; 0 while that is the header's.
    Cow<std::vector<Role>> roles;  ///< Of the objects after the header's.
    Cow<std::map<int, Kept>> kept; ///< By retired object.
    bool hasFrame = false;
    bool reportsContacts = false; ///< In any frame so far.

    Frame frame;                 ///< The latest, without its scene and contacts.
    std::vector<Course> courses; ///< As the frame's bodies.
    std::vector<ReportedContact> contacts;
    std::vector<ActiveSegment> active;
    OtherOutput output; ///< Since that frame.

    [[nodiscard]] int firstAdded() const { return header->start->level->scene().objects.size(); }
    [[nodiscard]] Role roleOf(int object) const {
        return object < firstAdded() ? Role::Level : (*roles)[object - firstAdded()];
    }
    void setRole(int object, Role role) { roles.edit()[object - firstAdded()] = role; }

    /// For an object that the trace added, which is no longer among the frame's bodies. `motion` is the one it had.
    void retire(int object, Motion motion);
    void revive(int object);

    /// Adds it to the frame's, and returns the `where` that stands for it.
    [[nodiscard]] std::int16_t noteSourceLine(std::string_view line);

    [[nodiscard]] Scene& editScene() {
        ++revision;
        return scene;
    }
};

/// Finds the objects of one run by id. Since they keep their indices, it serves every state of that run.
class TraceIds {
public:
    [[nodiscard]] std::optional<int> find(const TraceState& state, std::string_view id);

    /// Appends an object with the id that `where` gave, and returns its index.
    static int add(TraceState& state, const Entry& where, Object object, TraceState::Role role);

private:
    std::unordered_map<std::string, int> m_added;
};

/// What the readers of a frame's parts work on.
struct TraceContext {
    TraceState& state;
    TraceIds& ids;
    TraceWarnings& warnings;

    [[nodiscard]] const TraceUnits& units() const { return state.header->units; }
};

/// Applies a frame's `bodies`. It is `ticks` after the frame before, and each of those took `seconds`.
void readBodies(const TraceContext& context, const Keyed& frame, Tick ticks, double seconds);

/// Applies a frame's `cells`, and reads its `contacts`, `events` and `active`.
void readMeetings(const TraceContext& context, const Keyed& frame);

/// Sets the sizes and points that `keyed` names, in px. With `whole`, none that the shape needs may be missing.
void readSizes(const Keyed& keyed, const TraceUnits& units, bool whole, Shape& shape);

/// Fails unless a scene could hold `object`, wherever it is and whatever it refers to.
void checkObject(const Entry& where, Object object);

} // namespace graze::core
