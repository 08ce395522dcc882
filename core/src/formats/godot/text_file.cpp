#include "formats/godot/text_file.h"

#include "formats/common/encoding.h"
#include "formats/common/json_fields.h"
#include "formats/godot/scanner.h"
#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool isEscape = text[at] == '\\' && at + 1 < text.size();
        const char letter = text[isEscape ? ++at : at];
        plain += isEscape && letter == 'n' ? '\n' : (isEscape && letter == 't' ? '\t' : letter);
    }
    return mendedUtf8(plain);
}

Section readHeader(const TextFile& file, Scanner& scanner) {
    Section section{&file, scanner.takeTag()};
    while (!scanner.take(']')) {
        const std::string_view key = scanner.takeKey();
        section.attributes.push_back({key, scanner.takeValue()});
    }
    return section;
}

} // namespace

std::string_view Value::type() const {
    const std::size_t end = m_written.find_first_of("([\"{");
    return end == std::string_view::npos || m_written[end] == '"' ? "" : trimmed(m_written.substr(0, end));
}

std::optional<double> Value::ifNumber() const {
    constexpr std::size_t longest = 64; // letters
    const std::optional<double> value = m_written.size() <= longest ? parseNumber(m_written) : std::nullopt;
    return value && std::isfinite(*value) ? value : std::nullopt;
}

double Value::number() const {
    const std::optional<double> value = ifNumber();
    if (!value) {
        fail(fmt::format("{} is no finite number. Write one.", inQuotes(m_written)));
    }
    return *value;
}

bool Value::flag() const {
    if (m_written != "true" && m_written != "false" && m_written != "1" && m_written != "0") {
        fail(fmt::format("{} is neither true nor false. Write one of those.", inQuotes(m_written)));
    }
    return m_written == "true" || m_written == "1";
}

std::string Value::text() const {
    m_file->countWork(m_written.size());
    const std::size_t first = m_written.find('"');
    if (first == std::string_view::npos || (first > 1 && type() != "NodePath" && type() != "StringName")) {
        return mendedUtf8(m_written);
    }
    return unescaped(m_written.substr(first + 1, m_written.rfind('"') - first - 1));
}

void Value::forItems(const std::function<void(const Value&)>& visit) const {
    const std::size_t open = m_written.find_first_of("([{\"");
    if (open == std::string_view::npos || m_written[open] == '"') {
        fail(fmt::format("{} is no list or vector. Write one in brackets.", inQuotes(m_written)));
    }
    m_file->countWork(m_written.size());
    Scanner scanner(*m_file, m_written.substr(open));
    if (open > 0 && m_written[open] == '[') { // Array[T]([...])
        static_cast<void>(scanner.takeValue());
        if (scanner.take('(')) {
            Value(*m_file, scanner.takeValue()).forItems(visit);
        }
        return;
    }
    for (Scanner inside(*m_file, m_written.substr(open + 1, m_written.size() - open - 2)); !inside.atEnd();) {
        visit(Value(*m_file, inside.takeValue()));
        if (!inside.take(',') && !inside.take(':') && !inside.atEnd()) {
            inside.fail("a comma is missing.");
        }
    }
}

std::vector<Value> Value::items() const {
    std::vector<Value> all;
    forItems([&](const Value& item) { all.push_back(item); });
    return all;
}

std::vector<double> Value::numbers(std::optional<std::size_t> count) const {
    std::vector<double> all;
    forItems([&](const Value& item) { all.push_back(item.number()); });
    if (count && all.size() != *count) {
        fail(fmt::format("{} should have {} numbers.", inQuotes(m_written), *count));
    }
    return all;
}

Vec2 Value::vector() const {
    const std::vector<double> parts = numbers(2);
    return {parts[0], parts[1]};
}

std::vector<Vec2> Value::points() const {
    const std::vector<double> parts = numbers();
    if (parts.size() > 6 * limits::points) { // A curve has three vectors for each.
        fail("there are more points than the limit of 10,000. Split the shape.");
    }
    std::vector<Vec2> all;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
        all.push_back({parts[i], parts[i + 1]});
    }
    return all;
}

std::optional<Value> Value::member(std::string_view key) const {
    std::optional<Value> found;
    bool isKey = true;
    bool matches = false;
    forItems([&](const Value& item) {
        found = !isKey && matches && item.written() != "null" ? item : found;
        matches = isKey && item.text() == key;
        isKey = !isKey;
    });
    return found;
}

std::string Value::place() const {
    return m_file->placeOf(m_written);
}

void Value::fail(std::string cause) const {
    m_file->fail(m_written, std::move(cause));
}

std::optional<Value> Section::attribute(std::string_view key) const {
    file->countWork(attributes.size());
    const auto found = std::ranges::find(attributes, key, &Pair::key);
    return found != attributes.end() ? std::optional(Value(*file, found->value)) : std::nullopt;
}

std::string Section::attributeText(std::string_view key) const {
    const std::optional<Value> value = attribute(key);
    return value ? value->text() : std::string();
}

std::optional<Value> Section::find(std::string_view key) const {
    const auto found = std::ranges::lower_bound(properties, key, {}, &Pair::key);
    return found != properties.end() && found->key == key ? std::optional(Value(*file, found->value)) : std::nullopt;
}

std::span<const Pair> Section::startingWith(std::string_view prefix) const {
    const auto all = std::ranges::equal_range(properties, prefix, {},
                                              [&](const Pair& own) { return own.key.substr(0, prefix.size()); });
    file->countWork(all.size() * sizeof(Pair));
    return {all.begin(), all.end()};
}

void Section::fail(std::string cause) const {
    file->fail(tag, std::move(cause));
}

TextFile::TextFile(std::string text, std::filesystem::path path, std::string label, std::size_t& work)
    : m_text(std::move(text)), m_path(std::move(path)), m_label(std::move(label)), m_work(work) {
    countWork(m_text.size());
    for (Scanner scanner(*this, m_text); !scanner.atEnd();) {
        if (m_sections.size() > 3 * limits::objects) {
            scanner.fail("there are more nodes and resources than the limit of 3,000,000.");
        }
        if (scanner.take('[')) {
            m_sections.push_back(readHeader(*this, scanner));
            continue;
        }
        const std::string_view key = scanner.takeKey();
        Section& section =
            m_sections.empty() ? m_sections.emplace_back(Section{this, key.substr(0, 0)}) : m_sections.back();
        section.properties.push_back({key, scanner.takeValue()});
    }
    for (Section& section : m_sections) {
        std::ranges::reverse(section.properties);
        std::ranges::stable_sort(section.properties, {}, &Pair::key);
    }
    const std::optional<Value> format = m_sections.empty() ? std::nullopt : m_sections.front().attribute("format");
    m_isOld = format && format->number() < 3;
}

std::string TextFile::lineOf(std::string_view part) const {
    return lineAt(m_text, static_cast<std::size_t>(part.data() - m_text.data()));
}

std::string TextFile::placeOf(std::string_view part) const {
    return (m_label.empty() ? "" : m_label + ": ") + lineOf(part);
}

void TextFile::fail(std::string_view part, std::string cause) const {
    throw ReadError({placeOf(part), std::move(cause)});
}

void TextFile::countWork(std::size_t bytes) const {
    m_work += bytes;
    if (m_work > 4 * limits::fileBytes) {
        throw ReadError({m_label, "with its scenes and resources written out wherever they are used, the level is past "
                                  "the limit of 1 GiB. Simplify them, or split the level."});
    }
}

} // namespace graze::core::godot
