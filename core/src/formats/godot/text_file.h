#pragma once

#include "geometry/vec.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

// The syntax that .tscn, .tres and project.godot share. A fault is thrown as a `ReadError`.

namespace graze::core::godot {

class TextFile;

/// A value as it is written, read only when it is asked for. Its brackets and quotes are known to be in order.
class Value {
public:
    Value(const TextFile& file, std::string_view written) : m_file(&file), m_written(written) {}

    [[nodiscard]] const TextFile& file() const { return *m_file; }
    [[nodiscard]] std::string_view written() const { return m_written; }

    /// The name before its round brackets, such as "Vector2". Empty if it has none.
    [[nodiscard]] std::string_view type() const;

    /// Nothing unless it is a finite number.
    [[nodiscard]] std::optional<double> ifNumber() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] bool flag() const;

    /// What a string, a name or a `NodePath` holds, as valid UTF-8. Any other value is as it is written.
    [[nodiscard]] std::string text() const;

    /// Those of a vector, a packed array or a list. With a `count`, there must be so many.
    [[nodiscard]] std::vector<double> numbers(std::optional<std::size_t> count = {}) const;
    [[nodiscard]] Vec2 vector() const;
    [[nodiscard]] std::vector<Vec2> points() const;

    /// Of a list, typed or not, or of any `Type(...)`. A dictionary gives its keys and values in turn.
    void forItems(const std::function<void(const Value&)>& visit) const;
    [[nodiscard]] std::vector<Value> items() const;
    [[nodiscard]] std::optional<Value> member(std::string_view key) const;

    /// "file: line 3"
    [[nodiscard]] std::string place() const;
    [[noreturn]] void fail(std::string cause) const;

private:
    const TextFile* m_file;
    std::string_view m_written;
};

struct Pair {
    std::string_view key;
    std::string_view value;
};

/// A `[tag attribute=value]` and the properties that follow it.
struct Section {
    const TextFile* file = nullptr;
    std::string_view tag;
    std::vector<Pair> attributes;
    std::vector<Pair> properties; ///< Sorted by key. Of two with one key, the later is first.

    [[nodiscard]] std::optional<Value> attribute(std::string_view key) const;
    [[nodiscard]] std::string attributeText(std::string_view key) const;
    [[nodiscard]] std::optional<Value> find(std::string_view key) const;
    [[nodiscard]] std::span<const Pair> startingWith(std::string_view prefix) const;

    [[noreturn]] void fail(std::string cause) const;
};

class TextFile {
public:
    /// `label` names it in messages; the file that the user opened needs none. `work` counts the bytes that are read
    /// from all files of a level, with which a small one could ask for any amount of time.
    TextFile(std::string text, std::filesystem::path path, std::string label, std::size_t& work);
    TextFile(const TextFile&) = delete;
    TextFile& operator=(const TextFile&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// Properties before any header are in a first section with no tag.
    [[nodiscard]] const std::vector<Section>& sections() const { return m_sections; }

    /// Of a scene or a resource: whether Godot 3 wrote it.
    [[nodiscard]] bool isOld() const { return m_isOld; }

    /// `part` is a view of its text.
    [[nodiscard]] std::string lineOf(std::string_view part) const;
    [[nodiscard]] std::string placeOf(std::string_view part) const;
    [[noreturn]] void fail(std::string_view part, std::string cause) const;
    void countWork(std::size_t bytes) const;

private:
    std::string m_text;
    std::filesystem::path m_path;
    std::string m_label;
    std::size_t& m_work;
    std::vector<Section> m_sections;
    bool m_isOld = false;
};

/// Typed reading for all that has `std::optional<Value> find(key)`. Godot does not write a property at its default.
template <class Holder>
[[nodiscard]] double numberOf(const Holder& holder, std::string_view key, double fallback) {
    const std::optional<Value> value = holder.find(key);
    return value ? value->number() : fallback;
}

template <class Holder>
[[nodiscard]] bool flagOf(const Holder& holder, std::string_view key, bool fallback = false) {
    const std::optional<Value> value = holder.find(key);
    return value ? value->flag() : fallback;
}

template <class Holder>
[[nodiscard]] Vec2 vectorOf(const Holder& holder, std::string_view key, Vec2 fallback = {}) {
    const std::optional<Value> value = holder.find(key);
    return value ? value->vector() : fallback;
}

template <class Holder>
[[nodiscard]] std::string textOf(const Holder& holder, std::string_view key) {
    const std::optional<Value> value = holder.find(key);
    return value ? value->text() : std::string();
}

/// A set of physics layers, a bit for each.
template <class Holder>
[[nodiscard]] std::uint32_t bitsOf(const Holder& holder, std::string_view key) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(numberOf(holder, key, 1), -0x1p32, 0x1p32)));
}

} // namespace graze::core::godot
