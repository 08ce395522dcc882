#pragma once

#include "model/finding.h"
#include "model/frame.h"

// What queries can ask about: the subjects, and the fields of each.

namespace graze::core {

/// All that a query sees of one tick.
struct Moment {
    const Frame& before;
    const Frame& now;
    std::span<const Finding> findings = {}; ///< Those that became known in this tick.

    /// A run's first frame has none before it, and stands in for that.
    [[nodiscard]] bool isFirst() const { return &before == &now; }
};

/// The list that a query looks through. `End` is of the frame before, and `Tick` has no list.
enum class Subject : std::uint8_t { Contact, Begin, End, Body, Event, Finding, Tick };

/// One entry of a subject's list.
struct Item {
    const Frame& frame;
    const Contact* contact = nullptr;
    const BodyFrame* body = nullptr;
    const Event* event = nullptr;
    const Finding* finding = nullptr;
    std::string_view property = {}; ///< The one that is asked for.
};

/// A field's value in one item. It has neither part where the field does not apply.
struct Reading {
    std::optional<double> number = {};     ///< A flag is 0 or 1.
    std::optional<std::string> text = {};  ///< An id, a name or a keyword.
    std::optional<std::string> other = {}; ///< A second text, which may match in its place.
};

struct QueryField {
    enum class Type : std::uint8_t { Number, Flag, Keyword, Id, Tile, Word, Text, Any };

    std::string_view name;
    Type type;
    Reading (*read)(const Item&);
    std::span<const std::string_view> keywords = {}; ///< All that a `Keyword` can be.
};

/// A word that a query can begin with.
struct SubjectWord {
    std::string_view word;
    Subject subject;
    std::optional<EventType> type = {}; ///< For "death", which is short for "event type=death".
};

[[nodiscard]] std::span<const SubjectWord> subjectWords();

/// Without `tick`, which every subject has.
[[nodiscard]] std::span<const QueryField> fieldsOf(Subject subject);

/// How long the subject's list is.
[[nodiscard]] int itemCount(const Moment& moment, Subject subject);

/// None if that entry is no such subject: a contact that has not begun or ended, or a body that is gone.
[[nodiscard]] std::optional<Item> itemAt(const Moment& moment, Subject subject, int index);

} // namespace graze::core
