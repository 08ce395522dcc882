#include "formats/trace/values.h"

#include <fmt/ranges.h>

namespace graze::core {
namespace {

/// `known` is not empty. Most keys differ in their length or their first letter, which is quickly seen.
bool isSameKey(std::string_view known, std::string_view key) {
    return known.size() == key.size() && known.front() == key.front() && known == key;
}

} // namespace

std::string TraceWarnings::placeOf(const std::string& path) const {
    return fmt::format("line {}{}{}", line, path.empty() ? "" : ", ", path);
}

void TraceWarnings::add(const Problem& warning) {
    if (!m_said.contains(warning.cause)) {
        if (!m_warnings.isFull()) {
            m_said.insert(warning.cause);
        }
        m_warnings.add({placeOf(warning.place), warning.cause});
    }
}

void TraceWarnings::addUnknownKey(const Entry& member, std::span<const std::string_view> known) {
    if (!m_warnings.isFull() && !m_said.contains(member.key)) {
        m_said.emplace(member.key);
        add({member.path(), fmt::format("unknown key {}; the nearest known one is \"{}\". It does nothing.",
                                        inQuotes(member.key), nearestWord(member.key, known))});
    }
}

void TraceWarnings::countUnknownId(const Entry& contact, std::string_view id) {
    constexpr std::size_t mostNamed = 4;
    if (m_unknownContacts++ == 0) {
        m_firstUnknownPlace = placeOf(contact.path());
    }
    if (m_unknownIds.size() < mostNamed && std::ranges::count(m_unknownIds, inQuotes(id)) == 0) {
        m_unknownIds.push_back(inQuotes(id));
    }
}

std::vector<Problem> TraceWarnings::list() const {
    std::vector<Problem> all = m_warnings.list();
    if (m_unknownContacts > 0) {
        all.push_back({m_firstUnknownPlace,
                       fmt::format("{} with an unknown id, such as {}, cannot be held against a shape. Check the "
                                   "spelling, or record that thing.",
                                   counted(m_unknownContacts, "contact"), fmt::join(m_unknownIds, ", "))});
    }
    return all;
}

Keyed::Keyed(const Entry& object, std::span<const std::string_view> keys, TraceWarnings& warnings) : m_object(object) {
    object.expect(JsonType::Object, "an object in { }");
    m_members.reserve(std::min(object.json.size(), keys.size()));
    object.json.forMembers([&](std::string_view key, Json value) {
        auto known = std::ranges::find_if(keys, [&](std::string_view own) { return isSameKey(own, key); });
        if (known == keys.end()) {
            known = std::ranges::find_if(keys, [&](std::string_view own) { return equalsIgnoringCase(own, key); });
        }
        if (known == keys.end()) {
            warnings.addUnknownKey({value, &object, key}, keys);
            return;
        }
        if (std::ranges::any_of(m_members, [&](const auto& member) { return member.first.data() == known->data(); })) {
            object.fail(fmt::format("duplicate key {}. Remove one of them.", inQuotes(key)));
        }
        m_members.emplace_back(*known, value);
        m_latestKey = std::max(m_latestKey, static_cast<std::size_t>(known - keys.begin()));
    });
}

std::optional<Entry> Keyed::evenIfNull(std::string_view key) const {
    for (const auto& [own, value] : m_members) {
        if (isSameKey(own, key)) {
            return Entry{value, &m_object, own};
        }
    }
    return std::nullopt;
}

std::optional<Entry> Keyed::operator[](std::string_view key) const {
    const std::optional<Entry> entry = evenIfNull(key);
    return entry && entry->json.type() != JsonType::Null ? entry : std::nullopt;
}

Entry Keyed::require(std::string_view key) const {
    const std::optional<Entry> entry = evenIfNull(key);
    if (!entry) {
        Entry{m_object.json, &m_object, key}.fail(fmt::format("the key \"{}\" is missing. Add it.", key));
    }
    return *entry;
}

double anyNumberOf(const Entry& entry) {
    if (entry.json.type() == JsonType::Null) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    const std::optional<double> value = entry.json.number();
    return value ? *value : entry.number(); // Which fails, and says why.
}

Vec2 anyPairOf(const Entry& entry) {
    if (entry.json.type() != JsonType::Array || entry.json.size() != 2) {
        entry.fail("this is no pair of numbers. Write [x, y].");
    }
    Vec2 pair;
    entry.forItems([&](const Entry& item) { (item.index == 0 ? pair.x : pair.y) = anyNumberOf(item); });
    return pair;
}

bool flagOf(const Entry& entry) {
    if (entry.json.type() != JsonType::Array && entry.json.type() != JsonType::Object) {
        const std::string_view word = entry.json.text();
        if (equalsIgnoringCase(word, "true") || word == "1") {
            return true;
        }
        if (equalsIgnoringCase(word, "false") || word == "0") {
            return false;
        }
    }
    entry.fail("this is neither true nor false. Write one of them.");
}

std::string_view wordOf(const Entry& entry) {
    return entry.json.type() == JsonType::Number ? entry.json.text() : entry.text();
}

double quantityOf(const Entry& entry, Quantity quantity, double scale) {
    const double value = entry.number() * scale;
    if (std::optional<std::string> fault = rangeFault(value, quantity)) {
        entry.fail(std::move(*fault));
    }
    return value;
}

} // namespace graze::core
