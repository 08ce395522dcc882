#pragma once

#include "model/progress.h"
#include "model/text.h"

#include <cstdint>
#include <span>
#include <vector>

namespace graze::core {

enum class JsonType : std::uint8_t { Null, Boolean, Number, String, Array, Object };

/// A parsed file, flat and in the order written. Numbers keep their text, so that what Graze does not understand is
/// written back as it came.
struct JsonDocument {
    /// An object's members follow it as pairs of a string and a value.
    struct Node {
        JsonType type = JsonType::Null;
        std::uint32_t next = 0; ///< The node after all that this one holds.
        std::uint32_t text = 0;
        std::uint32_t size = 0; ///< Bytes of text, or the number of items or members.
    };

    std::vector<Node> nodes;
    std::string texts;
    std::vector<double> numbers; ///< The value of each node that is a number, if the parser kept them; else empty.
    bool hadComments = false;
};

/// A view of one value in a document.
class Json {
public:
    explicit Json(const JsonDocument& document, std::uint32_t node = 0) : m_document(&document), m_node(node) {}

    [[nodiscard]] JsonType type() const { return node().type; }

    /// How many items or members an array or object has.
    [[nodiscard]] std::size_t size() const { return node().size; }

    /// What a string holds, or how any other plain value was written.
    [[nodiscard]] std::string_view text() const {
        return std::string_view(m_document->texts).substr(node().text, node().size);
    }

    /// A number, or a string that spells one. It need not be finite.
    [[nodiscard]] std::optional<double> number() const {
        if (type() == JsonType::Number && m_node < m_document->numbers.size()) {
            return m_document->numbers[m_node];
        }
        return type() == JsonType::Number || type() == JsonType::String ? parseNumber(text()) : std::nullopt;
    }

    /// Calls `visit(index, item)` for an array.
    template <class Visit>
    void forItems(Visit&& visit) const {
        Json item(*m_document, m_node + 1);
        for (std::size_t index = 0; index < size(); ++index, item.m_node = item.node().next) {
            visit(index, item);
        }
    }

    /// Calls `visit(key, value)` for an object.
    template <class Visit>
    void forMembers(Visit&& visit) const {
        for (std::uint32_t key = m_node + 1; key < node().next; key = m_document->nodes[key + 1].next) {
            visit(Json(*m_document, key).text(), Json(*m_document, key + 1));
        }
    }

    /// Whether `other`, of the same document, is this value or lies in it.
    [[nodiscard]] bool holds(Json other) const { return m_node <= other.m_node && other.m_node < node().next; }

    /// How many nodes of the document come before it.
    [[nodiscard]] std::size_t place() const { return m_node; }

    /// As JSON on one line.
    [[nodiscard]] std::string written() const;

private:
    [[nodiscard]] const JsonDocument::Node& node() const { return m_document->nodes[m_node]; }

    const JsonDocument* m_document;
    std::uint32_t m_node;
};

/// Stops the parser as soon as a list grows too long, before its memory is spent.
struct ListLimit {
    std::size_t depth = 0; ///< 1 for a member of the top object.
    std::string_view key;
    std::size_t items = 0;
    std::string_view refusal;
};

/// Reads JSON as people save it: in any Unicode encoding, with comments, trailing commas and `True`.
/// Refuses duplicate keys, numbers that are not finite, and nesting deeper than the limit less `depthUsed`.
[[nodiscard]] Result<JsonDocument> parseJson(std::string bytes, std::span<const ListLimit> listLimits = {},
                                             std::size_t depthUsed = 0, const Progress& progress = {});

/// Appends `text` as a JSON string, with nothing in it that any tool takes for a line end.
void appendQuoted(std::string& out, std::string_view text);

} // namespace graze::core
