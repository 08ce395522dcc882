#include "formats/common/json.h"

#include "formats/common/encoding.h"
#include "formats/common/json_builder.h"
#include "formats/common/json_tidy.h"
#include "model/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace graze::core {
namespace {

/// Enough of `text` to find the place by, in whole characters.
std::string_view startOfLine(std::string_view text) {
    constexpr int shownCharacters = 20;
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    std::string_view rest = line;
    for (int count = 0; count < shownCharacters && !rest.empty(); ++count) {
        takeCodePoint(rest);
    }
    return trimmed(line.substr(0, line.size() - rest.size()));
}

/// The parser's own words, without its error number, its position and its echo of the file. `rest` begins at the fault.
std::string syntaxCause(std::string_view what, std::string_view rest) {
    if (what.find("UTF-8") != std::string_view::npos) {
        return "the text is not UTF-8 here. Save the file as UTF-8 or UTF-16.";
    }
    if (what.find("end of input;") != std::string_view::npos || what.find("closing quote") != std::string_view::npos) {
        return "the file ends too early. It may have been cut short; close its quotes and brackets, or restore a copy.";
    }
    what.remove_prefix(std::min(what.size(), what.find(" - ") + 3));
    const std::size_t expected = what.rfind("; expected");
    const std::size_t echo = what.find("; last read");
    const std::string_view echoed = what.substr(std::min(echo, what.size()));
    std::string cause(what.substr(0, echo));
    if (echo != std::string_view::npos && expected != std::string_view::npos && expected > echo) {
        cause += what.substr(expected);
    }
    if (const std::string_view text = startOfLine(rest); !text.empty()) {
        cause += ", at " + inQuotes(validUtf8(text));
    }
    const bool hasCurlyQuote = std::ranges::any_of(std::array{"“", "”"}, [&](const char* quote) {
        return echoed.find(quote) != std::string_view::npos || startOfLine(rest).find(quote) != std::string_view::npos;
    });
    return fmt::format("this is not valid JSON: {}. {}", cause,
                       hasCurlyQuote ? "Write a plain \" for each curly quote round a key or a text."
                                     : "Look for a missing comma, quote or bracket.");
}

/// Passes what the parser finds to a builder, and words its errors.
class SaxHandler final : public nlohmann::json_sax<nlohmann::json> {
public:
    SaxHandler(std::string_view source, JsonBuilder& builder, const Progress& progress)
        : m_source(source),
          m_builder(builder),
          m_progress(progress),
          m_commas(progress.listener ? std::ranges::count(source, ',') : 0) {}

    bool null() override { return addValue(JsonType::Null, "null"); }
    bool boolean(bool value) override { return addValue(JsonType::Boolean, value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return addValue(JsonType::Number, std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return addValue(JsonType::Number, std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& written) override {
        std::string text = written;
        std::ranges::replace(text, ',', '.'); // The parser hands it over with the locale's decimal mark.
        return addValue(JsonType::Number, text);
    }
    bool string(string_t& value) override { return addValue(JsonType::String, value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return goesOn() && m_builder.open(JsonType::Object); }
    bool start_array(std::size_t /*size*/) override { return goesOn() && m_builder.open(JsonType::Array); }
    bool end_object() override { return m_builder.close(); }
    bool end_array() override { return m_builder.close(); }

    bool key(string_t& key) override {
        m_builder.addKey(key);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        constexpr int numberOverflow = 406;
        const std::size_t at = std::min(position, m_source.size()) - (position > 0 ? 1 : 0);
        if (error.id == numberOverflow || startsNotFinite(at) || (at > 0 && startsNotFinite(at - 1))) {
            m_builder.problem = {fmt::format("{} ({})", m_builder.path(1), lineAt(m_source, at)),
                                 "the number is not finite. Write an ordinary number."};
        } else {
            m_builder.problem = {lineAt(m_source, at), syntaxCause(error.what(), m_source.substr(at))};
        }
        return false;
    }

private:
    [[nodiscard]] bool startsNotFinite(std::size_t at) const {
        const std::string_view word = m_source.substr(at, 3);
        return m_builder.isInContainer() && (equalsIgnoringCase(word, "nan") || equalsIgnoringCase(word, "inf"));
    }

    /// The parser does not tell where it is, but a file has about as many values as commas.
    bool goesOn() {
        constexpr std::int64_t valuesPerReport = 4096;
        if (++m_values % valuesPerReport != 0 || m_progress.reach(std::min(1.0, shareOf(m_values, m_commas)))) {
            return true;
        }
        m_builder.problem = cancellation().value();
        return false;
    }

    bool addValue(JsonType type, std::string_view text) { return goesOn() && m_builder.addValue(type, text); }

    std::string_view m_source;
    JsonBuilder& m_builder;
    const Progress& m_progress;
    std::int64_t m_commas;
    std::int64_t m_values = 0;
};

void appendValue(std::string& out, Json value) {
    const std::size_t start = out.size() + 1;
    const auto separate = [&] { out += out.size() > start ? ", " : ""; };
    if (value.type() == JsonType::Array) {
        out += '[';
        value.forItems([&](std::size_t, Json item) {
            separate();
            appendValue(out, item);
        });
        out += ']';
    } else if (value.type() == JsonType::Object) {
        out += '{';
        value.forMembers([&](std::string_view key, Json member) {
            separate();
            appendQuoted(out, key);
            out += ": ";
            appendValue(out, member);
        });
        out += '}';
    } else if (value.type() == JsonType::String) {
        appendQuoted(out, value.text());
    } else {
        out += value.text();
    }
}

} // namespace

std::string Json::written() const {
    std::string out;
    appendValue(out, *this);
    return out;
}

Result<JsonDocument> parseJson(std::string bytes, std::span<const ListLimit> listLimits, std::size_t depthUsed,
                               const Progress& progress) {
    Result<std::string> text = toPlainUtf8(std::move(bytes));
    const Result<bool> hadComments = text ? tidyJson(*text) : tl::unexpected(text.error());
    if (!hadComments) {
        return tl::unexpected(hadComments.error());
    }
    if (trimmed(*text).empty()) {
        return failure("line 1", R"(the file is empty. The smallest scene is {"graze": 1}.)");
    }
    if (const std::size_t zero = text->find('\0'); zero != std::string::npos) { // The parser would stop there, content.
        return failure(lineAt(*text, zero), "this is not text: it holds a zero byte. Check that it is the right file.");
    }
    JsonBuilder builder(listLimits, depthUsed);
    builder.document.texts.reserve(text->size()); // Rows of cells fill it, and growing would hold it twice.
    if (SaxHandler handler(*text, builder, progress); !nlohmann::json::sax_parse(*text, &handler)) {
        return tl::unexpected(builder.problem);
    }
    builder.document.hadComments = *hadComments;
    return std::move(builder.document);
}

void appendQuoted(std::string& out, std::string_view text) {
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, isPlain) - text.begin());
    out += '"';
    out += text.substr(0, plain); // Nearly always all of it.
    text.remove_prefix(plain);
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        if (code == '"' || code == '\\') {
            out += {'\\', static_cast<char>(code)};
        } else if (code == '\n' || code == '\t') {
            out += code == '\n' ? "\\n" : "\\t";
        } else if (isControl(code)) {
            out += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            appendUtf8(out, code);
        }
    }
    out += '"';
}

} // namespace graze::core
