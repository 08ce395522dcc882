#pragma once

#include "formats/common/json_fields.h"
#include "model/text.h"

#include <set>

// Values as games write them. A fault is thrown as a `ReadError`.

namespace graze::core {

/// The warnings of a trace. What a game gets wrong in every frame is said once, at its first line.
class TraceWarnings {
public:
    std::uint64_t line = 0; ///< The one that is being read.

    /// The place of `path` in that line.
    [[nodiscard]] std::string placeOf(const std::string& path) const;

    void add(const Problem& warning);
    void addUnknownKey(const Entry& member, std::span<const std::string_view> known);

    /// For a contact with an id that has no shape. All of them make one warning.
    void countUnknownId(const Entry& contact, std::string_view id);

    [[nodiscard]] std::vector<Problem> list() const;

private:
    Warnings m_warnings;
    std::set<std::string, std::less<>> m_said;
    std::int64_t m_unknownContacts = 0;
    std::string m_firstUnknownPlace;
    std::vector<std::string> m_unknownIds; ///< The first few, in quotes.
};

/// The members of an object, by the place of their keys in a list. Keys may have any letter case.
class Keyed {
public:
    /// `object` and `keys` outlive it.
    Keyed(const Entry& object, std::span<const std::string_view> keys, TraceWarnings& warnings);

    /// Nothing for a key that is absent or `null`.
    [[nodiscard]] std::optional<Entry> operator[](std::string_view key) const;

    /// Nothing only for a key that is absent.
    [[nodiscard]] std::optional<Entry> evenIfNull(std::string_view key) const;

    [[nodiscard]] Entry require(std::string_view key) const;

    /// Whether it has a key that is not among the first `count` of the list.
    [[nodiscard]] bool hasKeyPast(std::size_t count) const { return m_latestKey >= count; }

    /// Calls `visit(item)` for each item of a list that may be left out. Lua writes an empty one as { }.
    template <class Visit>
    void forItems(std::string_view key, Visit&& visit) const {
        const std::optional<Entry> list = (*this)[key];
        if (list && (list->json.type() != JsonType::Object || list->json.size() > 0)) {
            list->forItems(visit);
        }
    }

private:
    const Entry& m_object;
    std::vector<std::pair<std::string_view, Json>> m_members; ///< With the keys as the list spells them.
    std::size_t m_latestKey = 0;
};

/// A number that need not be finite. `null` is not a number.
[[nodiscard]] double anyNumberOf(const Entry& entry);

/// [x, y], which need not be finite.
[[nodiscard]] Vec2 anyPairOf(const Entry& entry);

/// Also 0 and 1.
[[nodiscard]] bool flagOf(const Entry& entry);

/// Text, or a number as it is written, as games number their entities.
[[nodiscard]] std::string_view wordOf(const Entry& entry);

/// A finite number in the range of `quantity`, after it is multiplied by `scale`.
[[nodiscard]] double quantityOf(const Entry& entry, Quantity quantity, double scale = 1);

} // namespace graze::core
