#pragma once

#include "formats/common/byte_source.h"
#include "formats/common/json_fields.h"

#include <pugixml.hpp>

#include <filesystem>
#include <functional>

// Tiled writes the same things in XML and in JSON, so one view serves both. A fault is thrown as a `ReadError`.

namespace graze::core {

class SourceFile;

/// An XML element or a JSON value. Keys match in any letter case, and JSON's null counts as absent.
class Node {
public:
    using Visit = std::function<void(const Node&)>;

    Node(const SourceFile& file, pugi::xml_node xml) : m_file(&file), m_xml(xml) {}
    Node(const SourceFile& file, Json json) : m_file(&file), m_json(json) {}

    [[nodiscard]] const SourceFile& file() const { return *m_file; }
    [[nodiscard]] const std::optional<Json>& json() const { return m_json; }
    [[nodiscard]] bool isXml() const { return !m_json; }
    [[nodiscard]] bool isJson(JsonType type) const { return m_json && m_json->type() == type; }

    /// An element's tag, or an object's "type".
    [[nodiscard]] std::string_view kind() const;
    [[nodiscard]] bool is(std::string_view wanted) const { return equalsIgnoringCase(kind(), wanted); }

    /// An attribute or a plain member, as it is written.
    [[nodiscard]] std::optional<std::string_view> raw(std::string_view key) const;

    /// An element's text, or a plain JSON value as it is written.
    [[nodiscard]] std::string_view content() const;

    /// Valid UTF-8; empty if absent.
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key, bool fallback) const;

    /// Without a `fallback` the key must be there.
    [[nodiscard]] double number(std::string_view key, std::optional<double> fallback,
                                Quantity quantity = Quantity::Coordinate) const;
    [[nodiscard]] std::int64_t whole(std::string_view key, std::optional<double> fallback, std::int64_t least,
                                     std::int64_t most) const;

    /// A JSON list of `count` coordinates; zeros if absent.
    [[nodiscard]] std::vector<double> numbers(std::string_view key, std::size_t count) const;

    [[nodiscard]] std::optional<Node> child(std::string_view key) const;

    /// The child elements called `tag` (all, if that is empty), or the items of the list `key`.
    void forEach(std::string_view tag, std::string_view key, const Visit& visit) const;
    void forEach(std::string_view key, const Visit& visit) const { forEach(key, key, visit); }

    /// Its own items, if it is a JSON list, or all its child elements.
    void forItems(const Visit& visit) const;

    /// The members of a JSON object.
    void forMembers(const std::function<void(std::string_view, const Node&)>& visit) const;

    [[noreturn]] void fail(std::string cause) const;

private:
    const SourceFile* m_file;
    pugi::xml_node m_xml;
    std::optional<Json> m_json;
};

/// A parsed XML or JSON file, told apart by what it holds.
class SourceFile {
public:
    /// `label` names it in messages; the file that the user opened needs none. `source` has the files that it refers
    /// to.
    SourceFile(std::string bytes, std::filesystem::path path, const ByteSource& source, std::string label = {},
               const Progress& progress = {});
    SourceFile(const SourceFile&) = delete;
    SourceFile& operator=(const SourceFile&) = delete;

    [[nodiscard]] Node root() const;
    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] const ByteSource& source() const { return m_source; }

    /// Where a path written in this file leads.
    [[nodiscard]] std::filesystem::path resolve(std::string written) const;

    /// Reads the file that `from` refers to. `what` says what it is, such as "tileset".
    static std::unique_ptr<SourceFile> referredTo(const Node& from, const std::filesystem::path& path,
                                                  std::string_view what);

private:
    friend class Node;

    [[noreturn]] void fail(Problem problem) const;

    std::filesystem::path m_path;
    const ByteSource& m_source;
    std::string m_label;
    std::string m_text; ///< Of XML, to count lines in.
    pugi::xml_document m_xml;
    std::optional<JsonDocument> m_json;
};

} // namespace graze::core
