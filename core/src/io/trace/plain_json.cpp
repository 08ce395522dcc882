#include "io/trace/plain_json.h"

#include "model/limits.h"

#include <algorithm>

namespace graze::core {
namespace {

/// Every scan stops at the zero that ends the string.
class PlainParser {
public:
    explicit PlainParser(const std::string& text) : m_text(text), m_at(text.c_str()) {
        nodes.reserve(std::min<std::size_t>(text.size() / 4, 4096));
    }

    std::vector<JsonDocument::Node> nodes;

    bool parse() { return value(0) && peek() == '\0' && m_at == m_text.c_str() + m_text.size(); }

private:
    char peek() {
        while (*m_at == ' ' || *m_at == '\t') {
            ++m_at;
        }
        return *m_at;
    }

    bool take(char letter) { return peek() == letter && takeHere(letter); }

    bool takeHere(char letter) {
        const bool found = *m_at == letter;
        m_at += found ? 1 : 0;
        return found;
    }

    bool takeDigits() {
        const char* start = m_at;
        while (*m_at >= '0' && *m_at <= '9') {
            ++m_at;
        }
        return m_at != start;
    }

    bool add(JsonType type, const char* start) {
        nodes.push_back({type, static_cast<std::uint32_t>(nodes.size() + 1),
                         static_cast<std::uint32_t>(start - m_text.c_str()), static_cast<std::uint32_t>(m_at - start)});
        return true;
    }

    bool string() {
        if (!take('"')) {
            return false;
        }
        const char* start = m_at;
        while (*m_at >= ' ' && *m_at <= '~' && *m_at != '"' && *m_at != '\\') {
            ++m_at;
        }
        return add(JsonType::String, start) && takeHere('"');
    }

    bool number() {
        const char* start = m_at;
        takeHere('-');
        bool sound = (takeHere('0') || takeDigits()) && (!takeHere('.') || takeDigits());
        if (sound && (takeHere('e') || takeHere('E'))) {
            m_at += *m_at == '+' || *m_at == '-' ? 1 : 0;
            sound = takeDigits();
        }
        return sound && add(JsonType::Number, start);
    }

    bool literal(JsonType type, std::string_view word) {
        const char* start = m_at;
        return std::ranges::all_of(word, [&](char letter) { return takeHere(letter); }) && add(type, start);
    }

    bool container(JsonType type, char close, std::size_t depth) {
        const std::size_t own = nodes.size();
        add(type, ++m_at);
        if (depth >= limits::nesting) {
            return false;
        }
        for (bool more = peek() != close; more; more = take(',')) {
            if ((type == JsonType::Object && !(string() && take(':'))) || !value(depth + 1)) {
                return false;
            }
            ++nodes[own].size;
        }
        nodes[own].next = static_cast<std::uint32_t>(nodes.size());
        return take(close);
    }

    bool value(std::size_t depth) {
        switch (peek()) {
        case '{': return container(JsonType::Object, '}', depth);
        case '[': return container(JsonType::Array, ']', depth);
        case '"': return string();
        case 't': return literal(JsonType::Boolean, "true");
        case 'f': return literal(JsonType::Boolean, "false");
        case 'n': return literal(JsonType::Null, "null");
        default: return number();
        }
    }

    const std::string& m_text;
    const char* m_at;
};

} // namespace

std::optional<JsonDocument> parsePlainJson(const std::string& text) {
    PlainParser parser(text);
    return parser.parse() ? std::optional(JsonDocument{std::move(parser.nodes), text}) : std::nullopt;
}

} // namespace graze::core
