#pragma once

#include "formats/common/json.h"
#include "model/fields.h"
#include "model/keywords.h"

namespace graze::core {

void appendJson(std::string& out, double value);
void appendJson(std::string& out, std::int64_t value);
void appendJson(std::string& out, bool value);
void appendJson(std::string& out, Vec2 value);
void appendJson(std::string& out, Cell value);
void appendJson(std::string& out, const Rect& value);
void appendJson(std::string& out, const Counts& value);
void appendJson(std::string& out, const RawJson& value);
void appendJson(std::string& out, std::string_view value);

template <HasKeywords Enum>
void appendJson(std::string& out, Enum value) {
    appendJson(out, keyword(value));
}

template <class T>
void appendJson(std::string& out, const std::optional<T>& value) {
    if (value) {
        appendJson(out, *value);
    } else {
        out += "null";
    }
}

template <class T>
void appendJson(std::string& out, const std::vector<T>& values) {
    out += '[';
    for (const T& value : values) {
        out += &value == values.data() ? "" : ", ";
        appendJson(out, value);
    }
    out += ']';
}

/// Writes the items of a list or the members of an object, and closes it when it goes out of scope.
class JsonScope {
public:
    /// `brackets` is "[]" or "{}". With an `indent` each item has its own line, so many spaces in.
    JsonScope(std::string& out, std::string_view brackets, std::size_t indent = 0);
    JsonScope(const JsonScope&) = delete;
    JsonScope& operator=(const JsonScope&) = delete;
    ~JsonScope();

    /// Begins the next item, and returns the text to append it to.
    std::string& item();

    /// Begins the next member, and returns the text to append its value to.
    std::string& key(std::string_view key);

    template <class T>
    void add(std::string_view name, const T& value) {
        appendJson(key(name), value);
    }

    /// Writes the fields that are required or differ from their twins in `defaults`.
    void addFields(const Fields& fields, const Fields& defaults);

    /// Leaves out any whose key has become one of `known`, as "r" does when a rect is made a circle, or that of a
    /// lenient field that was written.
    void addExtras(const Extras& extras, const Fields& known = {});

private:
    std::string& m_out;
    char m_close;
    std::size_t m_indent;
    bool m_empty = true;
    std::vector<std::string_view> m_lenientKeys;
};

} // namespace graze::core
