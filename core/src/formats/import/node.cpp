#include "formats/import/node.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

bool isKey(std::string_view written, std::string_view key) {
    return written.size() == key.size() && (written == key || equalsIgnoringCase(written, key));
}

bool isPlain(Json value) {
    return value.type() != JsonType::Array && value.type() != JsonType::Object;
}

/// The way from `entry` down to `wanted`.
std::string pathTo(const Entry& entry, Json wanted) {
    if (wanted.holds(entry.json)) {
        return entry.path();
    }
    std::string found;
    const auto descend = [&](const Entry& inner) {
        if (inner.json.holds(wanted)) {
            found = pathTo(inner, wanted);
        }
    };
    if (entry.json.type() == JsonType::Array) {
        entry.forItems(descend);
    } else {
        entry.json.forMembers([&](std::string_view key, Json value) { descend({value, &entry, key}); });
    }
    return found;
}

} // namespace

std::string_view Node::kind() const {
    return m_json ? raw("type").value_or("") : m_xml.name();
}

std::optional<std::string_view> Node::raw(std::string_view key) const {
    if (m_json) {
        const std::optional<Node> member = child(key);
        if (member && !isPlain(*member->m_json)) {
            member->fail("found a list or an object where one value belongs. Save the file again from its editor.");
        }
        return member ? std::optional(member->content()) : std::nullopt;
    }
    for (const pugi::xml_attribute attribute : m_xml.attributes()) {
        if (isKey(attribute.name(), key)) {
            return attribute.value();
        }
    }
    return std::nullopt;
}

std::string_view Node::content() const {
    if (m_json) {
        return isPlain(*m_json) ? m_json->text() : "";
    }
    return m_xml.child_value();
}

std::string Node::text(std::string_view key) const {
    return validUtf8(raw(key).value_or(""));
}

bool Node::flag(std::string_view key, bool fallback) const {
    const std::optional<std::string_view> word = raw(key);
    return word ? equalsIgnoringCase(trimmed(*word), "true") || parseNumber(*word).value_or(0) != 0 : fallback;
}

double Node::number(std::string_view key, std::optional<double> fallback, Quantity quantity) const {
    const std::optional<std::string_view> written = raw(key);
    if (!written) {
        if (!fallback) {
            fail(fmt::format("\"{}\" is missing. Save the file again from its editor.", key));
        }
        return *fallback;
    }
    const std::optional<double> value = parseNumber(*written);
    if (!value) {
        fail(fmt::format("{} is {}, which is no number. Write a number.", key, inQuotes(validUtf8(*written))));
    }
    if (const std::optional<std::string> fault = rangeFault(*value, quantity)) {
        fail(fmt::format("{}: {}", key, *fault));
    }
    return *value + 0.0;
}

std::int64_t Node::whole(std::string_view key, std::optional<double> fallback, std::int64_t least,
                         std::int64_t most) const {
    const double value = number(key, fallback, Quantity::None);
    if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
        fail(fmt::format("{} is {}, which is past its limit. Write a whole number from {} to {}.", key,
                         numberText(value), least, most));
    }
    return static_cast<std::int64_t>(value);
}

std::vector<double> Node::numbers(std::string_view key, std::size_t count) const {
    std::vector<double> values;
    forEach(key, [&](const Node& item) {
        const std::optional<double> value = parseNumber(item.content());
        if (const auto fault = value ? rangeFault(*value, Quantity::Coordinate) : "this is no number. Write one.") {
            item.fail(*fault);
        }
        values.push_back(*value);
    });
    values.resize(count);
    return values;
}

std::optional<Node> Node::child(std::string_view key) const {
    std::optional<Node> found;
    if (isJson(JsonType::Object)) {
        m_json->forMembers([&](std::string_view own, Json value) {
            if (isKey(own, key) && value.type() != JsonType::Null) {
                found.emplace(*m_file, value);
            }
        });
    }
    for (pugi::xml_node element = m_xml.first_child(); element && !found; element = element.next_sibling()) {
        if (isKey(element.name(), key)) {
            found.emplace(*m_file, element);
        }
    }
    return found;
}

void Node::forEach(std::string_view tag, std::string_view key, const Visit& visit) const {
    if (const std::optional<Node> list = m_json ? child(key) : std::nullopt) {
        if (!list->isJson(JsonType::Array)) {
            list->fail("a list in [ ] belongs here. Save the file again from its editor.");
        }
        list->forItems(visit);
    }
    for (const pugi::xml_node element : m_xml.children()) {
        if (element.type() == pugi::node_element && (tag.empty() || isKey(element.name(), tag))) {
            visit({*m_file, element});
        }
    }
}

void Node::forItems(const Visit& visit) const {
    if (isJson(JsonType::Array)) {
        m_json->forItems([&](std::size_t, Json item) { visit({*m_file, item}); });
    } else if (isXml()) {
        forEach({}, visit);
    }
}

void Node::forMembers(const std::function<void(std::string_view, const Node&)>& visit) const {
    if (isJson(JsonType::Object)) {
        m_json->forMembers([&](std::string_view key, Json value) { visit(key, {*m_file, value}); });
    }
}

void Node::fail(std::string cause) const {
    m_file->fail({m_json ? pathTo({Json(*m_file->m_json)}, *m_json)
                         : lineAt(m_file->m_text, static_cast<std::size_t>(m_xml.offset_debug())),
                  std::move(cause)});
}

SourceFile::SourceFile(std::string bytes, std::filesystem::path path, const ByteSource& source, std::string label,
                       const Progress& progress)
    : m_path(std::move(path)), m_source(source), m_label(std::move(label)) {
    Result<std::string> text = toPlainUtf8(std::move(bytes));
    if (!text || trimmed(*text).empty()) {
        fail(text ? Problem{"line 1", "the file is empty. Save it again from its editor."} : text.error());
    }
    if (!trimmed(*text).starts_with('<')) {
        Result<JsonDocument> document = parseJson(std::move(*text), {}, 0, progress);
        if (!document) {
            fail(document.error());
        }
        m_json = std::move(*document);
        return;
    }
    m_text = std::move(*text);
    const pugi::xml_parse_result parsed =
        m_xml.load_buffer(m_text.data(), m_text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        fail({lineAt(m_text, static_cast<std::size_t>(parsed.offset)),
              fmt::format("this is not valid XML ({}). It may have been cut short; save it again from its editor, or "
                          "restore a copy.",
                          parsed.description())});
    }
}

Node SourceFile::root() const {
    return m_json ? Node(*this, Json(*m_json)) : Node(*this, m_xml.document_element());
}

std::filesystem::path SourceFile::resolve(std::string written) const {
    std::ranges::replace(written, '\\', '/');
    return (m_path.parent_path() / pathOf(written)).lexically_normal();
}

std::unique_ptr<SourceFile> SourceFile::referredTo(const Node& from, const std::filesystem::path& path,
                                                   std::string_view what) {
    const ByteSource& source = from.file().source();
    Result<std::string> bytes = source.readRegular(path);
    if (!bytes) {
        from.fail(fmt::format("the {} {}: {}", what, pathText(path), bytes.error().cause));
    }
    return std::make_unique<SourceFile>(std::move(*bytes), path, source, pathText(path));
}

void SourceFile::fail(Problem problem) const {
    if (!m_label.empty()) {
        problem.place = m_label + (problem.place.empty() ? "" : ": ") + problem.place;
    }
    throw ReadError(std::move(problem));
}

} // namespace graze::core
