#include "formats/common/json_fields.h"

#include "model/limits.h"
#include <fmt/format.h>

#include <charconv>

namespace graze::core {
namespace {

std::string sketchOf(Json value) {
    switch (value.type()) {
    case JsonType::Array: return "a list";
    case JsonType::Object: return "an object";
    case JsonType::String: return inQuotes(value.text());
    default: return std::string(value.text().substr(0, 40));
    }
}

[[noreturn]] void failAsNo(const Entry& entry, std::string_view wanted) {
    entry.fail(fmt::format("found {} where {} belongs. Write {} here.", sketchOf(entry.json), wanted, wanted));
}

template <std::size_t Count>
std::array<double, Count> numbers(const Entry& entry, std::string_view form) {
    entry.expect(JsonType::Array, form);
    if (entry.json.size() != Count) {
        entry.fail(fmt::format("the list has {} items, not {}. Write {} here.", entry.json.size(), Count, form));
    }
    std::array<double, Count> values{};
    entry.forItems([&](const Entry& item) { values[item.index] = item.number(); });
    return values;
}

void readValue(const Entry& entry, double& value) {
    value = entry.number();
}
void readValue(const Entry& entry, std::int64_t& value) {
    value = entry.whole();
}
void readValue(const Entry& entry, std::string& value) {
    value = entry.text();
}
void readValue(const Entry& entry, RawJson& value) {
    value.text = entry.json.written();
}

void readValue(const Entry& entry, bool& value) {
    const bool plain = entry.json.type() == JsonType::Boolean || entry.json.type() == JsonType::String;
    value = plain && equalsIgnoringCase(entry.json.text(), "true");
    if (!value && (!plain || !equalsIgnoringCase(entry.json.text(), "false"))) {
        failAsNo(entry, "true or false");
    }
}

void readValue(const Entry& entry, Vec2& value) {
    const auto [x, y] = numbers<2>(entry, "a pair of numbers in brackets, as [x, y]");
    value = {x, y};
}

void readValue(const Entry& entry, Rect& value) {
    const auto [x, y, w, h] = numbers<4>(entry, "[x, y, w, h]");
    value = {{x, y}, {w, h}};
}

void readValue(const Entry& entry, Counts& counts) {
    entry.expect(JsonType::Object, R"(counts by name such as {"key": 1})");
    counts.clear();
    entry.json.forMembers([&](std::string_view name, Json count) {
        counts[std::string(name)] = Entry{count, &entry, name}.whole();
    });
}

template <HasKeywords Enum>
void readValue(const Entry& entry, Enum& value) {
    value = entry.keyword<Enum>();
}

template <class T>
void readValue(const Entry& entry, std::optional<T>& value) {
    value.reset();
    if (entry.json.type() != JsonType::Null) {
        readValue(entry, value.emplace());
    }
}

template <class T>
void readValue(const Entry& entry, std::vector<T>& values) {
    values.clear();
    entry.forItems([&](const Entry& item) { readValue(item, values.emplace_back()); });
}

} // namespace

std::string Entry::path() const {
    if (parent == nullptr) {
        return {};
    }
    const std::string above = parent->path();
    if (parent->json.type() == JsonType::Array) {
        return fmt::format("{}[{}]", above, index);
    }
    const std::string shown = inQuotes(key);
    return fmt::format("{}{}{}", above, above.empty() ? "" : ".", shown.substr(1, shown.size() - 2));
}

void Entry::fail(std::string cause) const {
    throw ReadError({path(), std::move(cause)});
}

void Entry::expect(JsonType type, std::string_view wanted) const {
    if (json.type() != type) {
        failAsNo(*this, wanted);
    }
}

double Entry::number() const {
    const std::optional<double> value = json.number();
    if (!value) {
        failAsNo(*this, "a number such as 12.5");
    }
    if (std::optional<std::string> fault = rangeFault(*value, Quantity::None)) {
        fail(std::move(*fault));
    }
    return *value + 0.0; // -0 is written as 0, and must not run differently.
}

std::int64_t Entry::whole() const {
    const double value = number();
    const std::string_view digits = trimmed(json.text());
    std::int64_t exact = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), exact);
    const std::string_view fraction = digits.substr(static_cast<std::size_t>(end - digits.data()));
    if (error == std::errc{} && fraction.find_first_not_of(".0") == std::string_view::npos) {
        return exact; // A double would round a long seed.
    }
    if (value != std::floor(value) || std::abs(value) >= 0x1p63) {
        failAsNo(*this, "a whole number of at most 18 digits");
    }
    return static_cast<std::int64_t>(value);
}

int Entry::cellIndex() const {
    if (std::abs(number()) > limits::cellIndex / 2.0) {
        fail("the cell lies past the limit of ±10,000,000 px. Move it nearer to 0, 0.");
    }
    return static_cast<int>(whole());
}

std::string_view Entry::text() const {
    expect(JsonType::String, "text in quotes");
    return json.text();
}

std::size_t Entry::choice(std::span<const std::string_view> words) const {
    const std::string_view word = trimmed(text());
    const auto found = std::ranges::find_if(words, [&](std::string_view own) { return equalsIgnoringCase(own, word); });
    if (found == words.end()) {
        fail(fmt::format("{} is unknown. Did you mean \"{}\"? Use one of: {}.", inQuotes(word),
                         nearestWord(word, words), fmt::join(words, ", ")));
    }
    return static_cast<std::size_t>(found - words.begin());
}

void Warnings::add(Problem warning) {
    if (isFull()) {
        ++m_more;
    } else {
        m_list.push_back(std::move(warning));
    }
}

std::vector<Problem> Warnings::list() const {
    std::vector<Problem> all = m_list;
    if (m_more > 0) {
        all.push_back({{}, fmt::format("there are {} more warnings.", m_more)});
    }
    return all;
}

Members::Members(const Entry& object) : m_object(object) {
    object.expect(JsonType::Object, "an object in { }");
    m_members.reserve(object.json.size());
    m_known.reserve(40);
    object.json.forMembers([&](std::string_view key, Json value) { m_members.push_back({key, value}); });
}

std::optional<Entry> Members::take(std::string_view key) {
    m_known.push_back(key);
    const Member* found = nullptr;
    for (Member& member : m_members) {
        if (member.key.size() != key.size() || !equalsIgnoringCase(member.key, key)) {
            continue;
        }
        if (found != nullptr) {
            m_object.fail(fmt::format("duplicate key {}, also written {}. Remove one of them.", inQuotes(found->key),
                                      inQuotes(member.key)));
        }
        member.taken = true;
        found = &member;
    }
    return found != nullptr ? std::optional(Entry{found->value, &m_object, key}) : std::nullopt;
}

Entry Members::require(std::string_view key) {
    const std::optional<Entry> entry = take(key);
    if (!entry) {
        Entry{m_object.json, &m_object, key}.fail(fmt::format("the key \"{}\" is missing. Add it.", key));
    }
    return *entry;
}

void Members::read(const Fields& fields) {
    for (const Field& field : fields) {
        const std::optional<Entry> entry = field.required ? require(field.key) : take(field.key);
        if (entry && field.isLenient) {
            readLeniently(field, *entry);
        } else if (entry) {
            std::visit([&](auto* target) { readValue(*entry, *target); }, field.target);
        }
    }
}

void Members::readLeniently(const Field& field, const Entry& entry) {
    const FieldValue before = field.value();
    std::optional<std::string> fault;
    try {
        std::visit([&](auto* target) { readValue(entry, *target); }, field.target);
        fault = field.fault();
    } catch (const ReadError& error) {
        fault = error.problem.cause;
    }
    if (fault) {
        field.assign(before);
        Member& member =
            *std::ranges::find_if(m_members, [&](const Member& own) { return equalsIgnoringCase(own.key, field.key); });
        member.taken = false;
        member.refusal = std::move(*fault);
    }
}

Extras Members::rest(Warnings& warnings) const {
    Extras extras;
    for (const Member& member : m_members) {
        if (member.taken) {
            continue;
        }
        extras.push_back({std::string(member.key), {member.value.written()}});
        if (m_object.parent == nullptr && member.key == "$schema") { // How text editors find the JSON Schema.
            continue;
        }
        if (!member.refusal.empty()) {
            warnings.add({Entry{member.value, &m_object, member.key}.path(),
                          member.refusal + " Meanwhile it is kept, and does nothing."});
            continue;
        }
        warnings.add(warnings.isFull()
                         ? Problem{}
                         : Problem{Entry{member.value, &m_object, member.key}.path(),
                                   fmt::format("unknown key {}; the nearest known one is \"{}\". It is kept, and does "
                                               "nothing.",
                                               inQuotes(member.key), nearestWord(member.key, m_known))});
    }
    return extras;
}

} // namespace graze::core
