#include "formats/common/json_writer.h"

#include <fmt/format.h>

namespace graze::core {

void appendJson(std::string& out, double value) {
    out += numberText(value);
}
void appendJson(std::string& out, std::int64_t value) {
    out += std::to_string(value);
}
void appendJson(std::string& out, bool value) {
    out += value ? "true" : "false";
}
void appendJson(std::string& out, const RawJson& value) {
    out += value.text;
}
void appendJson(std::string& out, std::string_view value) {
    appendQuoted(out, value);
}
void appendJson(std::string& out, Cell value) {
    out += fmt::format("[{}, {}]", value.column, value.row);
}

void appendJson(std::string& out, Vec2 value) {
    out += fmt::format("[{}, {}]", numberText(value.x), numberText(value.y));
}

void appendJson(std::string& out, const Rect& value) {
    appendJson(out, std::vector{value.at.x, value.at.y, value.size.x, value.size.y});
}

void appendJson(std::string& out, const Counts& value) {
    JsonScope json(out, "{}");
    for (const auto& [name, count] : value) {
        json.add(name, count);
    }
}

JsonScope::JsonScope(std::string& out, std::string_view brackets, std::size_t indent)
    : m_out(out), m_close(brackets.back()), m_indent(indent) {
    m_out += brackets.front();
}

JsonScope::~JsonScope() {
    if (m_indent > 0 && !m_empty) {
        m_out.append("\n").append(m_indent - 2, ' ');
    }
    m_out += m_close;
}

std::string& JsonScope::item() {
    if (!m_empty) {
        m_out += m_indent > 0 ? "," : ", ";
    }
    if (m_indent > 0) {
        m_out.append("\n").append(m_indent, ' ');
    }
    m_empty = false;
    return m_out;
}

std::string& JsonScope::key(std::string_view key) {
    appendQuoted(item(), key);
    return m_out += ": ";
}

void JsonScope::addFields(const Fields& fields, const Fields& defaults) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        std::visit(
            [&]<class T>(T* value) {
                if (fields[i].required || *value != *std::get<T*>(defaults[i].target)) {
                    add(fields[i].key, *value);
                    m_lenientKeys.insert(m_lenientKeys.end(), fields[i].isLenient ? 1 : 0, fields[i].key);
                }
            },
            fields[i].target);
    }
}

void JsonScope::addExtras(const Extras& extras, const Fields& known) {
    for (const Extra& extra : extras) {
        const auto isIts = [&](std::string_view key) { return equalsIgnoringCase(key, extra.key); };
        if (std::ranges::none_of(known, [&](const Field& field) { return !field.isLenient && isIts(field.key); }) &&
            std::ranges::none_of(m_lenientKeys, isIts)) {
            add(extra.key, extra.value);
        }
    }
}

} // namespace graze::core
