#include "formats/godot/project.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/common/json_fields.h"
#include "formats/common/png.h"
#include "formats/import/foreign_files.h"
#include "model/text.h"

#include <fmt/format.h>

namespace graze::core::godot {
namespace {

namespace fs = std::filesystem;

/// The letters and digits that follow the first `lead` in `text`.
std::string wordAfter(std::string_view text, std::string_view lead) {
    const std::size_t at = text.find(lead);
    const std::string_view rest = at == std::string_view::npos ? "" : text.substr(at + lead.size());
    return std::string(rest.substr(0, rest.find_first_of("\" \t\r\n,]:")));
}

bool isBinary(const fs::path& path) {
    return hasExtension(path, ".scn") || hasExtension(path, ".res");
}

} // namespace

std::string stemOf(const fs::path& path) {
    return validUtf8(pathText(path.stem()));
}

std::string typeOf(const Section& resource) {
    return (resource.tag == "resource" ? resource.file->sections().front() : resource).attributeText("type");
}

Project::Project(std::string text, const fs::path& level, const ByteSource& source, SourceMap& map)
    : m_source(source), m_map(map) {
    const fs::path folder = source.folderOf(level);
    m_level = &add(std::move(text), folder / level.filename(), {});
    findRoot(folder);
}

void Project::findRoot(const fs::path& folder) {
    for (m_root = folder; !m_source.hasRegular(m_root / "project.godot"); m_root = m_root.parent_path()) {
        if (!m_root.has_relative_path()) {
            m_root = folder;
            return;
        }
    }
    const fs::path path = m_map.files.emplace_back(m_root / "project.godot");
    try {
        m_settings = std::make_unique<TextFile>(contentOf(path), path, pathText(path), m_work);
    } catch (const ReadError& error) {
        m_map.notes.add(error.problem.place, error.problem.cause + " Meanwhile Godot's own settings are used.");
    }
}

const TextFile& Project::add(std::string text, const fs::path& path, std::string label) {
    Indexed own{std::make_unique<TextFile>(std::move(text), path, label, m_work)};
    const std::vector<Section>& sections = own.file->sections();
    if (sections.empty() || (sections.front().tag != "gd_scene" && sections.front().tag != "gd_resource")) {
        throw ReadError({std::move(label), "this is no Godot scene or resource: it does not begin with [gd_scene or "
                                           "[gd_resource. Check that it is the right file."});
    }
    if (const std::optional<Value> format = sections.front().attribute("format"); format && format->number() < 2) {
        format->fail("Godot 2 wrote this. Convert the project with Godot 3.");
    }
    for (const Section& section : sections) {
        if (section.tag == "ext_resource" || section.tag == "sub_resource") {
            (section.tag == "ext_resource" ? own.outer : own.inner)[section.attributeText("id")] = &section;
        }
    }
    const TextFile* file = m_files[path] = own.file.get();
    m_indexed.emplace(file, std::move(own));
    return *file;
}

std::string Project::contentOf(const fs::path& path) const {
    return m_source.readRegular(path).and_then(toPlainUtf8).value_or("");
}

const TextFile& Project::open(const fs::path& path, const Section& from) {
    if (const auto known = m_files.find(path); known != m_files.end()) {
        return *known->second;
    }
    m_map.files.push_back(path);
    Result<std::string> text =
        isBinary(path) ? failure({}, std::string(binaryGodotFile)) : m_source.readRegular(path).and_then(toPlainUtf8);
    if (!text) {
        const bool mayBeElsewhere = !m_settings && !m_source.has(path);
        from.fail(text.error().message(pathText(path)) +
                  (mayBeElsewhere ? " With no project.godot above the scene, res:// is its own folder." : ""));
    }
    return add(std::move(*text), path, pathText(path));
}

std::optional<Value> Project::setting(std::string_view section, std::string_view key) const {
    if (!m_settings) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(m_settings->sections(), section, &Section::tag);
    return found != m_settings->sections().end() ? found->find(key) : std::nullopt;
}

fs::path Project::resolve(std::string_view written, const fs::path& file) const {
    constexpr std::string_view scheme = "res://";
    const bool isFromRoot = written.starts_with(scheme);
    return ((isFromRoot ? m_root : file.parent_path()) /
            core::pathOf(written.substr(isFromRoot ? scheme.size() : 0)).relative_path())
        .lexically_normal();
}

std::string Project::labelOf(const fs::path& path) const {
    return validUtf8(pathText(path.lexically_proximate(m_root)));
}

std::vector<fs::path> Project::filesWith(std::string_view extension) const {
    return m_settings ? m_source.listBelow(m_root, extension) : std::vector<fs::path>();
}

std::vector<fs::path> Project::scenesWith(std::string_view text) const {
    std::vector<fs::path> paths = filesWith(".tscn");
    std::erase_if(paths, [&](const fs::path& path) {
        return path == m_level->path() || contentOf(path).find(text) == std::string::npos;
    });
    return paths;
}

fs::path Project::pathByUid(const std::string& uid) {
    if (!m_uids) {
        m_uids.emplace();
        for (const std::string_view extension : {".tscn", ".tres", ".import", ".uid"}) {
            for (const fs::path& path : filesWith(extension)) {
                const bool isBeside = extension == ".import" || extension == ".uid";
                const std::string text = contentOf(path);
                const std::string own = wordAfter(isBeside ? text : text.substr(0, text.find(']')), "uid://");
                m_uids->emplace("uid://" + own, isBeside ? fs::path(path).replace_extension() : path);
            }
        }
    }
    const auto found = m_uids->find(uid);
    return found != m_uids->end() && uid != "uid://" ? found->second : fs::path();
}

/// A game that was made on Windows or macOS may name a file in another letter case.
fs::path Project::inItsOwnCase(const fs::path& path) {
    if (m_source.has(path)) {
        return path;
    }
    const auto [files, isNew] = m_filesByExtension.try_emplace(pathText(path.extension()));
    if (constexpr std::size_t mostKinds = 16; isNew && m_filesByExtension.size() <= mostKinds) {
        std::ranges::transform(filesWith(files->first), std::back_inserter(files->second), pathText);
    }
    m_level->countWork(files->second.size());
    const std::string wanted = pathText(path);
    const auto found =
        std::ranges::find_if(files->second, [&](const std::string& own) { return equalsIgnoringCase(own, wanted); });
    return found != files->second.end() ? core::pathOf(*found) : path;
}

const Section& Project::entryOf(const Value& reference) const {
    const auto indexed = m_indexed.find(&reference.file());
    const bool isOuter = reference.type() == "ExtResource";
    const std::vector<Value> id =
        isOuter || reference.type() == "SubResource" ? reference.items() : std::vector<Value>();
    if (id.size() != 1 || indexed == m_indexed.end()) {
        reference.fail(fmt::format("{} is no ExtResource or SubResource. Save the scene again from Godot.",
                                   inQuotes(reference.written())));
    }
    const auto& table = isOuter ? indexed->second.outer : indexed->second.inner;
    const auto found = table.find(id.front().text());
    if (found == table.end()) {
        reference.fail(fmt::format("the file has no {} with the id {}. Save it again from Godot, or restore a copy.",
                                   isOuter ? "ext_resource" : "sub_resource", inQuotes(id.front().text())));
    }
    return *found->second;
}

const fs::path& Project::pathOf(const Value& reference) {
    const Section* entry = reference.type() == "ExtResource" ? &entryOf(reference) : nullptr;
    const auto [known, isNew] = m_paths.try_emplace(entry);
    if (isNew && entry != nullptr) {
        const std::string written = entry->attributeText("path");
        known->second = resolve(written, reference.file().path());
        const std::string uid = written.starts_with("uid://") ? written : entry->attributeText("uid");
        if (!uid.empty() && !m_source.hasRegular(known->second)) {
            const fs::path moved = pathByUid(uid);
            known->second = moved.empty() ? known->second : moved;
        }
        known->second = inItsOwnCase(known->second);
    }
    return known->second;
}

const Section* Project::resource(const std::optional<Value>& reference) {
    if (!reference || reference->written() == "null") {
        return nullptr;
    }
    const Section& entry = entryOf(*reference);
    if (entry.tag == "sub_resource") {
        return &entry;
    }
    const std::vector<Section>& sections = open(pathOf(*reference), entry).sections();
    if (sections.back().tag != "resource") {
        sections.back().fail(
            "the file ends with no [resource]; it may be cut short. Save it again from Godot, or restore a copy.");
    }
    return &sections.back();
}

const TextFile* Project::scene(const Value& reference) {
    const Section& entry = entryOf(reference);
    const fs::path& path = pathOf(reference);
    if (!hasExtension(path, ".tscn") && !hasExtension(path, ".escn") && !isBinary(path)) {
        m_map.notes.add(path.empty() ? entry.attributeText("id") : labelOf(path),
                        "a scene that has no .tscn file of its own is left out. If it is a Tiled map or an LDtk "
                        "project, open that.");
        return nullptr;
    }
    return &open(path, entry);
}

const Script* Project::script(const std::optional<Value>& reference) {
    if (reference && reference->type() == "SubResource") {
        const Section& entry = entryOf(*reference);
        const auto [known, isNew] = m_builtInScripts.try_emplace(&entry);
        if (isNew) {
            known->second = {textOf(entry, "script/source"), "the script in " + labelOf(entry.file->path()),
                             entry.file->path()};
        }
        return &known->second;
    }
    return reference && reference->type() == "ExtResource" ? scriptAt(pathOf(*reference)) : nullptr;
}

const Script* Project::scriptAt(const fs::path& path) {
    const auto [known, isNew] = m_scripts.try_emplace(path);
    if (isNew && hasExtension(path, ".gd") && m_source.hasRegular(path)) {
        known->second = {contentOf(path), labelOf(path), path};
    }
    return known->second ? &*known->second : nullptr;
}

const Script* Project::scriptOfClass(const std::string& name) {
    if (!m_classes) {
        m_classes.emplace();
        for (const fs::path& path : filesWith(".gd")) {
            m_classes->emplace(wordAfter(contentOf(path), "class_name "), path);
        }
    }
    const auto found = m_classes->find(name);
    return found != m_classes->end() && !name.empty() ? scriptAt(found->second) : nullptr;
}

Picture Project::picture(const std::optional<Value>& reference) {
    constexpr int mostWraps = 4;
    Picture picture;
    std::optional<Value> texture = reference;
    for (int wraps = 0; texture && !texture->type().empty() && wraps < mostWraps; ++wraps) {
        const fs::path& path = pathOf(*texture);
        if (!path.empty() && (!hasExtension(path, ".tres") || !m_source.hasRegular(path))) {
            picture.image = m_map.addImage({path, {}});
            break;
        }
        const Section& wrapper = *resource(texture);
        if (const std::optional<Value> region = wrapper.find("region")) {
            const std::vector<double> part = region->numbers(4);
            picture.part = {picture.part.at + Vec2{part[0], part[1]},
                            wraps == 0 ? Vec2{part[2], part[3]} : picture.part.size};
        }
        texture = wrapper.find("atlas") ? wrapper.find("atlas") : wrapper.find("diffuse_texture");
    }
    return picture;
}

std::optional<Vec2> Project::sizeOf(const Picture& picture) {
    if (picture.part.size != Vec2{} || picture.image < 0) {
        return picture.part.size != Vec2{} ? std::optional(picture.part.size) : std::nullopt;
    }
    const auto [known, isNew] = m_sizes.try_emplace(picture.image);
    if (isNew) {
        known->second =
            sizeOfPng(m_source.readRegular(m_map.images[static_cast<std::size_t>(picture.image)].path).value_or(""));
    }
    return known->second;
}

} // namespace graze::core::godot
