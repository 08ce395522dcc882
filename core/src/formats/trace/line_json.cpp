#include "formats/trace/line_json.h"

#include "formats/common/encoding.h"
#include "formats/common/json_builder.h"
#include "model/text.h"

#include <simdjson.h>

#include <algorithm>
#include <cctype>

// Parsing is most of the cost of an audit, so simdjson goes first. It does not say where or why it fails; `parseJson`
// does that, and knows the slips that people make.

namespace graze::core {
namespace {

namespace ondemand = simdjson::ondemand;

/// Passes every value of a line to a builder. simdjson checks a value only when it is asked for it.
class ValueWalker {
public:
    ValueWalker(JsonBuilder& builder, std::string_view line)
        : m_builder(builder), m_hasEscapes(line.find('\\') != std::string_view::npos) {}

    bool add(ondemand::value& value) {
        ondemand::json_type type{};
        if (!take(value.type(), type)) {
            return false;
        }
        double number = 0;
        bool flag = false;
        switch (type) {
        case ondemand::json_type::object: return addObject(value);
        case ondemand::json_type::array: return addArray(value);
        case ondemand::json_type::string: return addString(value);
        case ondemand::json_type::number:
            return take(value.get_double(), number) && m_builder.addNumber(tokenOf(value), number);
        case ondemand::json_type::boolean:
            return take(value.get_bool(), flag) && m_builder.addValue(JsonType::Boolean, tokenOf(value));
        default: return take(value.is_null(), flag) && flag && m_builder.addValue(JsonType::Null, tokenOf(value));
        }
    }

private:
    template <class T>
    static bool take(simdjson::simdjson_result<T>&& result, T& value) {
        return std::move(result).get(value) == simdjson::SUCCESS;
    }

    /// As it is written, without the blanks after it.
    static std::string_view tokenOf(ondemand::value& value) {
        std::string_view token = value.raw_json_token();
        while (token.size() > 1 && token.back() <= ' ') {
            token.remove_suffix(1);
        }
        return token;
    }

    /// A string with no escapes, where it stands in the line. simdjson has seen that it ends, and is UTF-8.
    static std::string_view textInPlace(ondemand::raw_json_string string) {
        std::size_t size = 0;
        while (string.raw()[size] != '"') {
            ++size;
        }
        return {string.raw(), size};
    }

    bool addString(ondemand::value& value) {
        if (m_hasEscapes) {
            std::string_view text;
            return take(value.get_string(), text) && m_builder.addValue(JsonType::String, text);
        }
        ondemand::raw_json_string string;
        return take(value.get_raw_json_string(), string) && m_builder.addValue(JsonType::String, textInPlace(string));
    }

    bool addObject(ondemand::value& value) {
        ondemand::object object;
        if (!take(value.get_object(), object) || !m_builder.open(JsonType::Object)) {
            return false;
        }
        for (auto result : object) {
            if (result.error() != simdjson::SUCCESS) {
                return false;
            }
            ondemand::field& member = result.value_unsafe();
            std::string_view key;
            if (!m_hasEscapes) {
                key = textInPlace(member.key());
            } else if (!take(member.unescaped_key(), key)) {
                return false;
            }
            m_builder.addKey(key);
            if (!add(member.value())) {
                return false;
            }
        }
        return m_builder.close();
    }

    bool addArray(ondemand::value& value) {
        ondemand::array array;
        if (!take(value.get_array(), array) || !m_builder.open(JsonType::Array)) {
            return false;
        }
        for (auto item : array) {
            if (item.error() != simdjson::SUCCESS || !add(item.value_unsafe())) {
                return false;
            }
        }
        return m_builder.close();
    }

    JsonBuilder& m_builder;
    bool m_hasEscapes;
};

bool isInWord(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-' || letter == '+' || letter == '.';
}

/// Puts each number that is not finite in quotes, where JSON allows it.
std::string withQuotedSpecials(std::string_view line) {
    std::string text;
    while (!line.empty()) {
        std::size_t size = 1;
        if (line.front() == '"') {
            while (size < line.size() && line[size] != '"') {
                size += line[size] == '\\' ? 2 : 1;
            }
            ++size;
        } else if (isInWord(line.front())) {
            size = static_cast<std::size_t>(std::ranges::find_if_not(line, isInWord) - line.begin());
        }
        const std::string_view token = line.substr(0, size);
        const char* quote = std::isfinite(parseNumber(token).value_or(0)) ? "" : "\"";
        text.append(quote).append(token).append(quote);
        line.remove_prefix(token.size());
    }
    return text;
}

} // namespace

struct LineJsonParser::Buffers {
    ondemand::parser parser;
    std::string padded; ///< The line, and the bytes past its end that simdjson may read.
    JsonBuilder builder;
};

LineJsonParser::LineJsonParser() : m_buffers(std::make_unique<Buffers>()) {}
LineJsonParser::LineJsonParser(LineJsonParser&& other) noexcept = default;
LineJsonParser& LineJsonParser::operator=(LineJsonParser&& other) noexcept = default;
LineJsonParser::~LineJsonParser() = default;

Result<JsonDocument> LineJsonParser::parse(const std::string& line) {
    if (std::optional<JsonDocument> strict = parseStrict(line)) {
        return std::move(*strict);
    }
    Result<JsonDocument> document = parseJson(line);
    return document ? std::move(document) : parseJson(withQuotedSpecials(mendedUtf8(line)));
}

std::optional<JsonDocument> LineJsonParser::parseStrict(std::string_view line) {
    auto& [parser, padded, builder] = *m_buffers;
    padded.assign(line).append(simdjson::SIMDJSON_PADDING, '\0');
    builder.restart({padded.data(), line.size()});
    ondemand::document document;
    ondemand::value root;
    const bool sound = parser.iterate(padded.data(), line.size(), padded.size()).get(document) == simdjson::SUCCESS &&
                       document.get_value().get(root) == simdjson::SUCCESS && ValueWalker(builder, line).add(root) &&
                       document.current_location().error() == simdjson::OUT_OF_BOUNDS; // Nothing follows it.
    return sound ? std::optional(std::move(builder.document)) : std::nullopt;
}

} // namespace graze::core
