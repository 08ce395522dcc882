#include "formats/import/link.h"

#include "formats/common/byte_source.h"
#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/common/json_fields.h"
#include "formats/common/json_writer.h"
#include "formats/graze/object_patch.h"

#include <fmt/format.h>

#include <utility>

namespace graze::core {
namespace {

namespace fs = std::filesystem;

fs::path pathIn(const std::string& folder, std::string path) {
    std::ranges::replace(path, '\\', '/');
    return (pathOf(folder) / pathOf(path)).lexically_normal();
}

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

Extras readPatch(const Entry& entry) {
    entry.expect(JsonType::Object, "an object in { }");
    return membersOf(entry.json);
}

Overrides readOverrides(Members& members) {
    Overrides overrides;
    if (const std::optional<Entry> entry = members.take("overrides")) {
        entry->expect(JsonType::Object, "an object with an id for each key");
        entry->json.forMembers([&](std::string_view id, Json fields) {
            overrides[std::string(id)] = readPatch({fields, &*entry, id});
        });
    }
    return overrides;
}

/// `true`, or no word at all, means the first guess.
void readGuess(Members& members, ImportOptions& options) {
    const std::optional<Entry> guess = members.take("guess");
    if (guess && guess->json.type() == JsonType::Number) {
        const std::int64_t version = guess->whole();
        if (version < 1 || version > newestGuess) {
            guess->fail(
                fmt::format("there is no guess {} in this Graze. Update Graze, or write {}.", version, newestGuess));
        }
        options.guessVersion = static_cast<int>(version);
        return;
    }
    members.read({{"guess", &options.guess}});
    options.guessVersion = options.guess ? 1 : newestGuess;
}

SourceLink readMembers(Members& members, Warnings& warnings) {
    SourceLink link;
    ImportOptions& options = link.options;
    members.read({{"path", &link.path}, {"rules", &options.rules}});
    readGuess(members, options);
    options.level = optionText(members.take("level"));
    options.player = optionText(members.take("player"));
    options.cell = optionText(members.take("cell"));
    options.empty = optionText(members.take("empty"));
    for (const auto& [key, field] : pictureTexts) {
        options.picture.*field = optionText(members.take(key));
    }
    members.read({{"art_only", &options.picture.isArtOnly}, {"columns", &link.columns}, {"reshaped", &link.reshaped}});
    link.columns = std::clamp<std::int64_t>(link.columns, 0, 1'000'000);
    link.overrides = readOverrides(members);
    if (const std::optional<Entry> tuning = members.take("tuning")) {
        link.tuning = readPatch(*tuning);
    }
    if (const std::optional<Entry> levels = members.take("other_levels")) {
        levels->expect(JsonType::Object, "an object with a level's name for each key");
        levels->json.forMembers([&](std::string_view name, Json value) {
            const Entry entry{value, &*levels, name};
            Members own(entry);
            OtherLevel& level = link.otherLevels[std::string(name)];
            level.overrides = readOverrides(own);
            if (own.take("start")) {
                own.read({{"start", &level.start.emplace()}});
            }
            own.read({{"added", &level.added}});
            static_cast<void>(own.rest(warnings));
        });
    }
    link.extras = members.rest(warnings);
    return link;
}

void addOverrides(JsonScope& json, const Overrides& overrides) {
    if (!overrides.empty()) {
        JsonScope all(json.key("overrides"), "{}");
        for (const auto& [id, patch] : overrides) {
            JsonScope(all.key(id), "{}").addExtras(patch);
        }
    }
}

void addOtherLevels(JsonScope& json, const std::map<std::string, OtherLevel>& levels) {
    if (!levels.empty()) {
        JsonScope all(json.key("other_levels"), "{}");
        for (const auto& [name, level] : levels) {
            JsonScope own(all.key(name), "{}");
            addOverrides(own, level.overrides);
            if (level.start) {
                own.add("start", *level.start);
            }
            if (!level.added.text.empty()) {
                own.add("added", level.added);
            }
        }
    }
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
        options.guessInUse() > 1 ? json.add("guess", std::int64_t{options.guessVersion})
                                 : json.add("guess", options.guess);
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
        for (const auto& [key, field] : pictureTexts) {
            const std::optional<double> number = parseNumber(options.picture.*field);
            const bool isNumber = number && std::isfinite(*number) && field != &PictureOptions::background;
            isNumber ? json.add(key, *number) : addGiven(key, options.picture.*field);
        }
        if (options.picture.isArtOnly) {
            json.add("art_only", true);
        }
        if (link.columns > 0) {
            json.add("columns", link.columns);
        }
        if (!link.reshaped.empty()) {
            json.add("reshaped", link.reshaped);
        }
        addOverrides(json, link.overrides);
        if (!link.tuning.empty()) {
            JsonScope(json.key("tuning"), "{}").addExtras(link.tuning);
        }
        addOtherLevels(json, link.otherLevels);
        json.addExtras(link.extras);
    }
    return text;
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
    return pathIn(scene.sourceFolder, link.path);
}

fs::path playerPathOf(const Scene& scene) {
    return pathIn(scene.playerFolder, scene.playerFrom);
}

std::string pathFrom(const std::string& folder, const fs::path& file) {
    const std::u8string path = file.lexically_proximate(pathOf(folder)).generic_u8string();
    return {path.begin(), path.end()};
}

Scene rehomed(Scene scene, const fs::path& file) {
    if (!scene.playerFrom.empty() && !scene.playerFolder.empty()) {
        const bool isRelative = pathOf(scene.playerFrom).is_relative();
        const fs::path hero = playerPathOf(scene);
        scene.playerFolder = pathText(diskFiles().folderOf(file));
        scene.playerFrom = isRelative ? pathFrom(scene.playerFolder, hero) : scene.playerFrom;
    }
    std::optional<SourceLink> link = scene.sourceFolder.empty() ? std::nullopt : linkOf(scene);
    const std::string folder = link ? pathText(diskFiles().folderOf(file)) : std::string();
    if (!link || folder == scene.sourceFolder) {
        return scene;
    }
    if (pathOf(link->path).is_relative()) {
        link->path = pathFrom(folder, sourcePathOf(scene, *link));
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
