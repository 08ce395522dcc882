#include "io/json.h"

#include "io/encoding.h"
#include "io/json_tidy.h"
#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace graze::core {
namespace {

/// The parser's own words, without its error number, its position and its echo of the file.
std::string syntaxCause(std::string_view what) {
    if (what.find("UTF-8") != std::string_view::npos) {
        return "the text is not UTF-8 here. Save the file as UTF-8 or UTF-16.";
    }
    if (what.find("end of input;") != std::string_view::npos || what.find("closing quote") != std::string_view::npos) {
        return "the file ends too early. It may have been cut short; close its quotes and brackets, or restore a copy.";
    }
    what.remove_prefix(std::min(what.size(), what.find(" - ") + 3));
    const std::size_t expected = what.rfind("; expected");
    const std::size_t echo = what.find("; last read");
    std::string cause(what.substr(0, echo));
    if (echo != std::string_view::npos && expected != std::string_view::npos && expected > echo) {
        cause += what.substr(expected);
    }
    return fmt::format("this is not valid JSON: {}. Look for a missing comma, quote or bracket.", cause);
}

class Builder final : public nlohmann::json_sax<nlohmann::json> {
public:
    Builder(std::string_view source, std::span<const ListLimit> listLimits, std::size_t depthUsed,
            const Progress& progress)
        : m_source(source),
          m_listLimits(listLimits),
          m_depthUsed(depthUsed),
          m_progress(progress),
          m_commas(progress.listener ? std::ranges::count(source, ',') : 0) {}

    JsonDocument document;
    Problem problem;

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
    bool start_object(std::size_t /*size*/) override { return open(JsonType::Object); }
    bool start_array(std::size_t /*size*/) override { return open(JsonType::Array); }
    bool end_array() override { return close(); }

    bool key(string_t& key) override {
        m_open.back().key = nodeCount();
        addNode(JsonType::String, key);
        return true;
    }

    bool end_object() override {
        const std::uint32_t object = m_open.back().node;
        close();
        m_keys.clear();
        Json(document, object).forMembers([&](std::string_view key, Json) { m_keys.push_back(key); });
        std::ranges::sort(m_keys);
        if (const auto twin = std::ranges::adjacent_find(m_keys); twin != m_keys.end()) {
            return fail(path(0), fmt::format("duplicate key {}. Remove one of them.", inQuotes(*twin)));
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        constexpr int numberOverflow = 406;
        const std::size_t at = std::min(position, m_source.size()) - (position > 0 ? 1 : 0);
        if (error.id == numberOverflow || startsNotFinite(at) || (at > 0 && startsNotFinite(at - 1))) {
            return fail(fmt::format("{} ({})", path(1), lineAt(m_source, at)),
                        "the number is not finite. Write an ordinary number.");
        }
        return fail(lineAt(m_source, at), syntaxCause(error.what()));
    }

private:
    struct Open {
        std::uint32_t node = 0;
        std::uint32_t key = 0; ///< An object's latest.
        const ListLimit* limit = nullptr;
    };

    [[nodiscard]] std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(document.nodes.size()); }

    [[nodiscard]] bool startsNotFinite(std::size_t at) const {
        const std::string_view word = m_source.substr(at, 3);
        return !m_open.empty() && (equalsIgnoringCase(word, "nan") || equalsIgnoringCase(word, "inf"));
    }

    /// The place of the value that was begun last or, with `ahead` 1, of the next.
    [[nodiscard]] std::string path(std::uint32_t ahead) const {
        constexpr std::size_t longest = 8; // steps
        std::string text;
        for (const Open& open : std::span(m_open).first(std::min(m_open.size(), longest))) {
            const JsonDocument::Node& node = document.nodes[open.node];
            if (node.type == JsonType::Array) {
                text += fmt::format("[{}]", node.size - 1 + (&open == &m_open.back() ? ahead : 0));
            } else if (open.key != 0) {
                text += fmt::format("{}{}", text.empty() ? "" : ".", Json(document, open.key).text());
            }
        }
        return m_open.size() > longest ? text + "…" : text;
    }

    bool fail(std::string place, std::string cause) {
        problem = {std::move(place), std::move(cause)};
        return false;
    }

    void addNode(JsonType type, std::string_view text) {
        document.nodes.push_back({type, nodeCount() + 1, static_cast<std::uint32_t>(document.texts.size()),
                                  static_cast<std::uint32_t>(text.size())});
        document.texts += text;
    }

    /// The parser does not tell where it is, but a file has about as many values as commas.
    bool goesOn() {
        constexpr std::int64_t valuesPerReport = 4096;
        if (++m_values % valuesPerReport != 0 || m_progress.reach(std::min(1.0, shareOf(m_values, m_commas)))) {
            return true;
        }
        problem = cancellation().value();
        return false;
    }

    bool addValue(JsonType type, std::string_view text) {
        if (!goesOn()) {
            return false;
        }
        if (!m_open.empty()) {
            const ListLimit* limit = m_open.back().limit;
            if (++document.nodes[m_open.back().node].size > (limit != nullptr ? limit->items : limits::fileBytes)) {
                m_open.pop_back();
                return fail(path(0), std::string(limit != nullptr ? limit->refusal : ""));
            }
        }
        addNode(type, text);
        return true;
    }

    [[nodiscard]] const ListLimit* limitHere() const {
        const auto found = std::ranges::find_if(m_listLimits, [&](const ListLimit& limit) {
            return limit.depth == m_open.size() && m_open.back().key != 0 &&
                   equalsIgnoringCase(Json(document, m_open.back().key).text(), limit.key);
        });
        return found != m_listLimits.end() ? &*found : nullptr;
    }

    bool open(JsonType type) {
        if (!addValue(type, {})) {
            return false;
        }
        if (m_open.size() + m_depthUsed >= limits::nesting) {
            return fail(path(0), "brackets are nested past the limit of 64. Flatten this value.");
        }
        m_open.push_back({nodeCount() - 1, 0, type == JsonType::Array ? limitHere() : nullptr});
        return true;
    }

    bool close() {
        document.nodes[m_open.back().node].next = nodeCount();
        m_open.pop_back();
        return true;
    }

    std::string_view m_source;
    std::span<const ListLimit> m_listLimits;
    std::size_t m_depthUsed;
    const Progress& m_progress;
    std::int64_t m_commas;
    std::int64_t m_values = 0;
    std::vector<Open> m_open;
    std::vector<std::string_view> m_keys;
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
    Builder builder(*text, listLimits, depthUsed, progress);
    builder.document.texts.reserve(text->size()); // Rows of cells fill it, and growing would hold it twice.
    if (!nlohmann::json::sax_parse(*text, &builder)) {
        return tl::unexpected(builder.problem);
    }
    builder.document.hadComments = *hadComments;
    return std::move(builder.document);
}

void appendQuoted(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const char32_t code = takeCodePoint(text);
        if (code == '"' || code == '\\') {
            out += {'\\', static_cast<char>(code)};
        } else if (code == '\n' || code == '\t') {
            out += code == '\n' ? "\\n" : "\\t";
        } else if (code < 0x20 || code == 0x85 || code == 0x2028 || code == 0x2029) {
            out += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
        } else {
            appendUtf8(out, code);
        }
    }
    out += '"';
}

} // namespace graze::core
