#pragma once

#include "formats/common/json.h"

#include <bitset>
#include <functional>

namespace graze::core {

/// Makes a document of what a parser finds, and holds it to Graze's rules: no key twice, and the limits of nesting and
/// of lists. So the rules are the same whichever library parses. After a call has returned false, `problem` says why.
class JsonBuilder {
public:
    explicit JsonBuilder(std::span<const ListLimit> listLimits = {}, std::size_t depthUsed = 0)
        : m_listLimits(listLimits), m_depthUsed(depthUsed) {}

    JsonDocument document;
    Problem problem;

    /// Begins another document, which takes a copy of `source` whole. A text that is a part of it is not copied again.
    void restart(std::string_view source);

    void addKey(std::string_view key) {
        Open& object = m_open.back();
        const std::size_t bit = bitOf(key);
        object.mayRepeatKey = object.mayRepeatKey || object.keyBits[bit];
        object.keyBits[bit] = true;
        object.key = nodeCount();
        addNode(JsonType::String, key);
    }

    /// `text` is what a string holds, or how any other plain value is written.
    [[nodiscard]] bool addValue(JsonType type, std::string_view text) {
        if (!m_open.empty()) {
            const Open& parent = m_open.back();
            if (const std::size_t size = ++document.nodes[parent.node].size;
                parent.limit != nullptr && size > parent.limit->items) {
                return refuseLongList();
            }
        }
        addNode(type, text);
        return true;
    }

    /// Keeps the value as well, so that the text need not be parsed a second time.
    [[nodiscard]] bool addNumber(std::string_view text, double value) {
        if (document.numbers.size() <= nodeCount()) {
            document.numbers.resize(document.nodes.capacity() + 1);
        }
        document.numbers[nodeCount()] = value;
        return addValue(JsonType::Number, text);
    }

    /// Begins an array or an object.
    [[nodiscard]] bool open(JsonType type);
    [[nodiscard]] bool close();

    [[nodiscard]] bool isInContainer() const { return !m_open.empty(); }

    /// The place of the value that was begun last or, with `ahead` 1, of the next.
    [[nodiscard]] std::string path(std::uint32_t ahead) const;

private:
    static constexpr std::size_t filterSize = 256; // bits

    struct Open {
        std::uint32_t node = 0;
        std::uint32_t key = 0; ///< An object's latest.
        const ListLimit* limit = nullptr;
        std::bitset<filterSize> keyBits; ///< A Bloom filter, which spares most objects the search for a repeated key.
        bool mayRepeatKey = false;
    };

    [[nodiscard]] static std::size_t bitOf(std::string_view key) {
        const auto byte = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(key[at])}; };
        return key.empty() ? 0 : (31 * byte(0) + 7 * byte(key.size() / 2) + byte(key.size() - 1)) % filterSize;
    }

    [[nodiscard]] std::uint32_t nodeCount() const { return static_cast<std::uint32_t>(document.nodes.size()); }

    void addNode(JsonType type, std::string_view text) {
        const bool isInSource =
            !std::less()(text.data(), m_source.data()) && std::less()(text.data(), m_source.data() + m_source.size());
        JsonDocument::Node& node = document.nodes.emplace_back();
        node.type = type;
        node.next = nodeCount();
        node.size = static_cast<std::uint32_t>(text.size());
        if (isInSource) {
            node.text = static_cast<std::uint32_t>(text.data() - m_source.data());
        } else if (!text.empty()) {
            node.text = static_cast<std::uint32_t>(document.texts.size());
            document.texts += text;
        }
    }

    [[nodiscard]] const ListLimit* limitHere() const;
    [[nodiscard]] bool checkKeysDiffer(Json object);
    [[nodiscard]] bool refuseLongList();
    [[nodiscard]] bool refuse(std::string cause);

    std::string_view m_source;
    std::span<const ListLimit> m_listLimits;
    std::size_t m_depthUsed;
    std::vector<Open> m_open;
    std::vector<std::string_view> m_keys;
};

} // namespace graze::core
