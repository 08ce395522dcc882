#include "formats/import/link.h"

#include "formats/common/byte_source.h"
#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/graze/object_patch.h"
#include "formats/import/names.h"

#include <fmt/format.h>

#include <utility>

namespace graze::core {
namespace {

namespace fs = std::filesystem;

/// Text, a number, or a pair that stands for WxH.
std::string optionText(const std::optional<Entry>& entry) {
    if (!entry || entry->json.type() == JsonType::Null) {
        return {};
    }
    if (entry->json.type() == JsonType::Array) {
        std::vector<std::string> parts;
        entry->forItems([&](const Entry& item) { parts.push_back(numberText(item.number())); });
        return fmt::format("{}", fmt::join(parts, "x"));
    }
    return std::string(entry->json.type() == JsonType::Number ? entry->json.text() : entry->text());
}

SourceLink readMembers(Members& members, Warnings& warnings) {
    SourceLink link;
    ImportOptions& options = link.options;
    members.read({{"path", &link.path}, {"guess", &options.guess}, {"rules", &options.rules}});
    options.level = optionText(members.take("level"));
    options.player = optionText(members.take("player"));
    options.cell = optionText(members.take("cell"));
    options.empty = optionText(members.take("empty"));
    if (const std::optional<Entry> overrides = members.take("overrides")) {
        overrides->expect(JsonType::Object, "an object with an id for each key");
        overrides->json.forMembers([&](std::string_view id, Json fields) {
            Entry{fields, &*overrides, id}.expect(JsonType::Object, "an object in { }");
            Extras& patch = link.overrides[std::string(id)];
            fields.forMembers([&](std::string_view key, Json value) {
                patch.push_back({std::string(key), {value.written()}});
            });
        });
    }
    link.extras = members.rest(warnings);
    return link;
}

std::string written(const SourceLink& link) {
    std::string text;
    {
        JsonScope json(text, "{}");
        const auto addGiven = [&](std::string_view key, const std::string& value) {
            if (!value.empty()) {
                json.add(key, validUtf8(value));
            }
        };
        const ImportOptions& options = link.options;
        addGiven("path", link.path);
        addGiven("level", options.level);
        json.add("guess", options.guess);
        if (!options.rules.empty()) {
            std::vector<std::string> rules(options.rules.size());
            std::ranges::transform(options.rules, rules.begin(), validUtf8);
            json.add("rules", rules);
        }
        addGiven("player", options.player);
        addGiven("cell", options.cell);
        if (const std::optional<double> empty = parseNumber(options.empty); empty && std::isfinite(*empty)) {
            json.add("empty", *empty);
        }
        if (!link.overrides.empty()) {
            JsonScope all(json.key("overrides"), "{}");
            for (const auto& [id, patch] : link.overrides) {
                JsonScope(all.key(id), "{}").addExtras(patch);
            }
        }
        json.addExtras(link.extras);
    }
    return text;
}

void addOverride(SourceLink& link, const std::string& id, Extras changes) {
    Extras& patch = link.overrides[importedIdOf(link, id)];
    if (std::ranges::count(changes, "shape", &Extra::key) > 0) { // The old kind's sizes mean nothing any more.
        constexpr auto sizes = std::to_array<std::string_view>({"w", "h", "r", "base", "height", "points"});
        std::erase_if(patch, [&](const Extra& old) { return std::ranges::count(sizes, old.key) > 0; });
    }
    for (Extra& change : changes) {
        const auto old =
            std::ranges::find_if(patch, [&](const Extra& own) { return equalsIgnoringCase(own.key, change.key); });
        (old != patch.end() ? *old : patch.emplace_back()) = std::move(change);
    }
}

/// The imported objects of `list` that lie in blocks which `other` does not share, by id.
std::map<std::string, int> touchedImports(const ObjectList& list, const ObjectList& other) {
    std::set<const std::vector<Object>*> shared;
    for (const ObjectList::Block& block : other.blocks()) {
        shared.insert(&*block);
    }
    std::map<std::string, int> touched;
    for (std::size_t b = 0; b < list.blocks().size(); ++b) {
        const std::vector<Object>& block = *list.blocks()[b];
        for (std::size_t i = shared.contains(&block) ? block.size() : 0; i < block.size(); ++i) {
            if (block[i].imported) {
                touched.emplace(block[i].id, list.startOfBlock(b) + static_cast<int>(i));
            }
        }
    }
    return touched;
}

void recordObjects(const Scene& before, Scene& after, SourceLink& link) {
    std::map<std::string, int> now = touchedImports(after.objects, before.objects);
    const std::map<std::string, int> then = touchedImports(before.objects, after.objects);
    for (const auto& [id, index] : then) {
        auto same = now.find(id);
        if (same == now.end() && before.objects.size() == after.objects.size() &&
            !then.contains(after.objects[index].id)) {
            same = now.find(after.objects[index].id); // It was renamed.
        }
        if (same == now.end()) {
            addOverride(link, id, {{"gone", {"true"}}});
            continue;
        }
        if (before.objects[index] != after.objects[same->second]) {
            addOverride(link, id, patchBetween(before.objects[index], after.objects[same->second]));
        }
        now.erase(same);
    }
    for (const auto& copy : now) {
        after.objects.edit(copy.second).imported = false;
    }
}

std::optional<Problem> checkCells(const Scene& before, const Scene& after, const SourceLink& link) {
    const auto refusal = [&](const std::string& what, std::string_view other) {
        return Problem{{},
                       fmt::format("{} comes from {}. Change it there, {}, or choose Detach from source.", what,
                                   pathText(pathOf(link.path).filename()), other)};
    };
    for (const Layer& old : before.layers) {
        const auto now = std::ranges::find(after.layers, old.id, &Layer::id);
        if (old.imported && (now == after.layers.end() || !now->imported || now->cells != old.cells ||
                             now->offset != old.offset || now->cellSize != old.cellSize)) {
            return refusal("The layer " + inQuotes(old.id), "paint over it on another layer");
        }
    }
    if (before.tileTypes != after.tileTypes) {
        const std::set<Glyph> imported = glyphsInLayers(before, true);
        for (const TileType& old : *before.tileTypes) {
            if (!isBuiltInGlyph(old.glyph) && imported.contains(old.glyph) &&
                std::ranges::find(*after.tileTypes, old) == after.tileTypes->end()) {
                return refusal("The tile type " + inQuotes(old.shownName()), "give it another role");
            }
        }
    }
    return std::nullopt;
}

} // namespace

Result<std::optional<SourceLink>> readLink(const Scene& scene, std::vector<Problem>* warnings) {
    const Result<JsonDocument> document = parseJson(R"({"source": )" + scene.source.text + "}");
    if (!scene.source.text.starts_with('{') || !document) {
        return std::nullopt;
    }
    try {
        const Entry root{Json(*document)};
        const Entry source = Members(root).require("source");
        Members members(source);
        if (!members.take("path")) {
            return std::nullopt;
        }
        Warnings unknown;
        SourceLink link = readMembers(members, unknown);
        if (warnings != nullptr) {
            std::ranges::copy(unknown.list(), std::back_inserter(*warnings));
        }
        return link;
    } catch (const ReadError& error) {
        return tl::unexpected(error.problem);
    }
}

std::optional<SourceLink> linkOf(const Scene& scene) {
    return readLink(scene).value_or(std::nullopt);
}

void setLink(Scene& scene, const SourceLink& link) {
    if (linkOf(scene) != link) {
        scene.source.text = written(link);
    }
}

fs::path sourcePathOf(const Scene& scene, const SourceLink& link) {
    std::string path = link.path;
    std::ranges::replace(path, '\\', '/');
    return (pathOf(scene.sourceFolder) / pathOf(path)).lexically_normal();
}

Scene rehomed(Scene scene, const fs::path& file) {
    std::optional<SourceLink> link = scene.sourceFolder.empty() ? std::nullopt : linkOf(scene);
    const std::string folder = link ? pathText(diskFiles().folderOf(file)) : std::string();
    if (!link || folder == scene.sourceFolder) {
        return scene;
    }
    if (pathOf(link->path).is_relative()) {
        const std::u8string path = sourcePathOf(scene, *link).lexically_proximate(pathOf(folder)).generic_u8string();
        link->path.assign(path.begin(), path.end());
        setLink(scene, *link);
    }
    scene.sourceFolder = folder;
    return scene;
}

void detach(Scene& scene) {
    scene.source = {};
    scene.sourceFolder.clear();
    for (Layer& layer : scene.layers) {
        layer.imported = false;
    }
    for (int index = 0; index < scene.objects.size(); ++index) {
        if (scene.objects[index].imported) {
            scene.objects.edit(index).imported = false;
        }
    }
}

std::optional<Problem> recordOverrides(const Scene& before, Scene& after) {
    std::optional<SourceLink> link = before.source == after.source ? linkOf(after) : std::nullopt;
    if (!link) {
        return std::nullopt;
    }
    if (std::optional<Problem> refusal = checkCells(before, after, *link)) {
        return refusal;
    }
    for (Layer& layer : after.layers) {
        layer.imported = layer.imported && before.findLayer(layer.id);
    }
    recordObjects(before, after, *link);
    setLink(after, *link);
    return std::nullopt;
}

std::string importedIdOf(const SourceLink& link, const std::string& id) {
    if (link.overrides.contains(id)) {
        return id;
    }
    Extra renaming{"id"};
    appendQuoted(renaming.value.text, id);
    for (const auto& [original, patch] : link.overrides) {
        if (std::ranges::find(patch, renaming) != patch.end() && std::ranges::count(patch, "gone", &Extra::key) == 0) {
            return original;
        }
    }
    return id;
}

std::set<Glyph> glyphsInLayers(const Scene& scene, bool imported) {
    std::set<Glyph> glyphs;
    Glyph last = emptyGlyph;
    for (const Layer& layer : scene.layers) {
        layer.cells.forCells(layer.imported == imported ? CellRange::all() : CellRange{}, [&](Cell, Glyph glyph) {
            if (std::exchange(last, glyph) != glyph) {
                glyphs.insert(glyph);
            }
        });
    }
    return glyphs;
}

} // namespace graze::core
