#include "formats/common/json_builder.h"

#include "geometry/assert.h"
#include "model/limits.h"
#include "model/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace graze::core {

void JsonBuilder::restart(std::string_view source) {
    m_source = source;
    m_open.clear();
    document = {.texts = std::string(source)};
    document.nodes.reserve(std::min<std::size_t>(source.size() / 4, 4096));
}

bool JsonBuilder::open(JsonType type) {
    GRAZE_ASSERT(type == JsonType::Array || type == JsonType::Object);
    if (!addValue(type, {})) {
        return false;
    }
    if (m_open.size() + m_depthUsed >= limits::nesting) {
        return refuse("brackets are nested past the limit of 64. Flatten this value.");
    }
    const ListLimit* limit = type == JsonType::Array ? limitHere() : nullptr;
    Open& opened = m_open.emplace_back();
    opened.node = nodeCount() - 1;
    opened.limit = limit;
    return true;
}

bool JsonBuilder::close() {
    GRAZE_ASSERT(!m_open.empty());
    const std::uint32_t node = m_open.back().node;
    const bool mayRepeatKey = m_open.back().mayRepeatKey;
    m_open.pop_back();
    document.nodes[node].next = nodeCount();
    return !mayRepeatKey || checkKeysDiffer(Json(document, node));
}

std::string JsonBuilder::path(std::uint32_t ahead) const {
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

const ListLimit* JsonBuilder::limitHere() const {
    const auto found = std::ranges::find_if(m_listLimits, [&](const ListLimit& limit) {
        return limit.depth == m_open.size() && m_open.back().key != 0 &&
               equalsIgnoringCase(Json(document, m_open.back().key).text(), limit.key);
    });
    return found != m_listLimits.end() ? &*found : nullptr;
}

bool JsonBuilder::checkKeysDiffer(Json object) {
    m_keys.clear();
    object.forMembers([&](std::string_view key, Json) { m_keys.push_back(key); });
    std::ranges::sort(m_keys);
    const auto twin = std::ranges::adjacent_find(m_keys);
    return twin == m_keys.end() || refuse(fmt::format("duplicate key {}. Remove one of them.", inQuotes(*twin)));
}

bool JsonBuilder::refuseLongList() {
    const std::string_view refusal = m_open.back().limit->refusal;
    m_open.pop_back();
    return refuse(std::string(refusal));
}

bool JsonBuilder::refuse(std::string cause) {
    problem = {path(0), std::move(cause)};
    return false;
}

} // namespace graze::core
