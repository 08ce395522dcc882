#pragma once

#include "formats/common/byte_source.h"
#include "formats/godot/text_file.h"
#include "formats/import/source_map.h"

#include <memory>
#include <unordered_map>

namespace graze::core::godot {

/// A GDScript's source.
struct Script {
    std::string text;
    std::string label; ///< For messages.
    std::filesystem::path path;
};

/// The files of a game, each read once and only when it is needed. A fault is thrown as a `ReadError`.
class Project {
public:
    /// `level` is the file that the user opened. Files that are read, images and warnings go into `map`.
    Project(std::string text, const std::filesystem::path& level, const ByteSource& source, SourceMap& map);

    [[nodiscard]] const TextFile& level() const { return *m_level; }
    [[nodiscard]] SourceMap& map() const { return m_map; }

    /// A value of project.godot, such as "2d/default_gravity" of "physics".
    [[nodiscard]] std::optional<Value> setting(std::string_view section, std::string_view key) const;

    /// The file that an `ExtResource` names; empty for any other value.
    [[nodiscard]] const std::filesystem::path& pathOf(const Value& reference);

    /// What a `SubResource` or an `ExtResource` holds. Null for `null`.
    [[nodiscard]] const Section* resource(const std::optional<Value>& reference);

    /// The file of a scene's `ExtResource`. Null, with a warning, for one that an importer makes.
    [[nodiscard]] const TextFile* scene(const Value& reference);

    /// Null if it is missing, or is no GDScript.
    [[nodiscard]] const Script* script(const std::optional<Value>& reference);
    [[nodiscard]] const Script* scriptAt(const std::filesystem::path& path);
    [[nodiscard]] const Script* scriptOfClass(const std::string& name);

    /// Has no image unless `reference` is a texture that rests on a file.
    [[nodiscard]] Picture picture(const std::optional<Value>& reference);

    /// px. Nothing unless the picture states it or is a PNG.
    [[nodiscard]] std::optional<Vec2> sizeOf(const Picture& picture);

    /// Where a path that is written in `file` leads.
    [[nodiscard]] std::filesystem::path resolve(std::string_view written, const std::filesystem::path& file) const;

    /// Nothing without a project.godot, since the folder may then hold anything.
    [[nodiscard]] std::vector<std::filesystem::path> filesWith(std::string_view extension) const;

    /// The other scenes that have `text` in them.
    [[nodiscard]] std::vector<std::filesystem::path> scenesWith(std::string_view text) const;

    /// `from` is where it is named, for the message if it cannot be read.
    [[nodiscard]] const TextFile& open(const std::filesystem::path& path, const Section& from);

    /// From the project's folder.
    [[nodiscard]] std::string labelOf(const std::filesystem::path& path) const;

private:
    struct Indexed {
        std::unique_ptr<TextFile> file;
        std::unordered_map<std::string, const Section*> outer; ///< By id; likewise below.
        std::unordered_map<std::string, const Section*> inner;
    };

    const TextFile& add(std::string text, const std::filesystem::path& path, std::string label);
    void findRoot(const std::filesystem::path& folder);
    [[nodiscard]] const Section& entryOf(const Value& reference) const;
    [[nodiscard]] std::filesystem::path pathByUid(const std::string& uid);
    [[nodiscard]] std::filesystem::path inItsOwnCase(const std::filesystem::path& path);
    [[nodiscard]] std::string contentOf(const std::filesystem::path& path) const;

    const ByteSource& m_source;
    SourceMap& m_map;
    std::size_t m_work = 0;
    std::filesystem::path m_root;
    std::unique_ptr<TextFile> m_settings;
    const TextFile* m_level = nullptr;
    std::map<std::filesystem::path, const TextFile*> m_files;
    std::unordered_map<const TextFile*, Indexed> m_indexed;
    std::unordered_map<const Section*, std::filesystem::path> m_paths;
    std::map<std::filesystem::path, std::optional<Script>> m_scripts;
    std::map<const Section*, Script> m_builtInScripts;
    std::optional<std::map<std::string, std::filesystem::path>> m_uids;
    std::optional<std::map<std::string, std::filesystem::path>> m_classes;
    std::map<std::string, std::vector<std::string>> m_filesByExtension;
    std::map<int, std::optional<Vec2>> m_sizes;
};

/// A file's name without its extension, as valid UTF-8.
[[nodiscard]] std::string stemOf(const std::filesystem::path& path);

/// Of a `sub_resource`, or of the `resource` of a file.
[[nodiscard]] std::string typeOf(const Section& resource);

} // namespace graze::core::godot
