#include "io/level_file.h"

#include "io/encoding.h"
#include "io/files.h"
#include "io/import/importer.h"
#include "io/import/merge.h"
#include "io/json.h"
#include "io/paths.h"

#include <fmt/format.h>

namespace graze::core {
namespace {

namespace fs = std::filesystem;

bool isForeignName(const fs::path& path) {
    return isMapPath(path) || isGridPath(path);
}

/// A scene may have any name, so all but the names that tell are looked into.
bool isScene(const fs::path& path, const std::string& bytes, const Progress& progress = {}) {
    if (hasExtension(path, {".graze"})) {
        return true;
    }
    const std::string text = toPlainUtf8(bytes).value_or("");
    if (text.find('"') == std::string::npos || trimmed(text).starts_with('<')) {
        return !isForeignName(path) && (trimmed(text).empty() || trimmed(text).starts_with('{'));
    }
    const bool maySayGraze = std::ranges::search(text, std::string_view("\"graze\""), [](char a, char b) {
                                 return (a | 0x20) == (b | 0x20);
                             }).begin() != text.end();
    if (isForeignName(path) && !maySayGraze) {
        return false;
    }
    const Result<JsonDocument> document = parseJson(text, {}, 0, progress);
    if (!document || Json(*document).type() != JsonType::Object) {
        return !document && !isForeignName(path);
    }
    bool saysGraze = false;
    bool isForeign = isForeignName(path);
    Json(*document).forMembers([&](std::string_view key, Json) {
        saysGraze = saysGraze || equalsIgnoringCase(key, "graze");
        for (const std::string_view foreign : {"tilewidth", "defs", "levels", "layerInstances", "object"}) {
            isForeign = isForeign || equalsIgnoringCase(key, foreign);
        }
    });
    return saysGraze || !isForeign;
}

ImportOptions combined(ImportOptions own, const ImportOptions& given) {
    for (const auto field :
         {&ImportOptions::level, &ImportOptions::player, &ImportOptions::cell, &ImportOptions::empty}) {
        own.*field = (given.*field).empty() ? own.*field : given.*field;
    }
    for (const std::string& rule : given.rules) {
        std::erase(own.rules, rule);
        own.rules.push_back(rule);
    }
    own.guess = own.guess && given.guess;
    return own;
}

Result<LoadedScene> importLinked(std::string bytes, const fs::path& path, ImportOptions options,
                                 const Progress& progress) {
    Result<LoadedScene> loaded = importLevel(std::move(bytes), path, options, progress);
    if (loaded) {
        // The level that was chosen stays the one, whatever the project gains.
        options.level = loaded->report->map.level;
        loaded->scene.sourceFolder = folderOf(path);
        setLink(loaded->scene, {pathText(path.filename()), std::move(options)});
        if (loaded->report->missingImages) {
            loaded->warnings.push_back(*loaded->report->missingImages);
        }
    }
    return loaded;
}

Result<LoadedScene> followLink(LoadedScene saved, const fs::path& path, const ImportOptions& given,
                               const Progress& progress) {
    const bool hasOptions = given != ImportOptions{};
    Result<std::optional<SourceLink>> link = readLink(saved.scene, &saved.warnings);
    if (!link || !*link) {
        if (!link) {
            saved.warnings.push_back(
                {link.error().place, link.error().cause + " Meanwhile the saved collision is used."});
        } else if (hasOptions) {
            saved.warnings.push_back({{}, "the import options change nothing: this scene has no source."});
        }
        return saved;
    }
    saved.scene.sourceFolder = folderOf(path);
    (*link)->options = combined((*link)->options, given);
    const fs::path source = sourcePathOf(saved.scene, **link);
    Result<LoadedScene> merged = importSource(saved.scene, **link, progress).and_then([&](LoadedScene fresh) {
        return mergeImport(saved.scene, **link, std::move(fresh));
    });
    if (merged) {
        merged->warnings.insert(merged->warnings.begin(), saved.warnings.begin(), saved.warnings.end());
        merged->hadComments = saved.hadComments;
        return merged;
    }
    const Problem problem{"source", merged.error().message(pathText(source))};
    if (std::error_code ignored; (hasOptions && fs::exists(source, ignored)) || progress.stop.stop_requested()) {
        return tl::unexpected(problem);
    }
    saved.warnings.push_back({problem.place, problem.cause + " Meanwhile the saved collision is used."});
    return saved;
}

} // namespace

Result<LoadedScene> loadLevel(const fs::path& path, const ImportOptions& options, const Progress& progress) {
    if (std::optional<Problem> fault = findOptionFault(options)) {
        return tl::unexpected(std::move(*fault));
    }
    Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return tl::unexpected(bytes.error());
    }
    const bool isOwn = isScene(path, *bytes, progress.stage(0, 0));
    if (progress.stop.stop_requested()) {
        return cancellation();
    }
    if (!isOwn) {
        return importLinked(std::move(*bytes), path, options, progress);
    }
    Result<LoadedScene> saved = readScene(std::move(*bytes), progress);
    return saved ? followLink(std::move(*saved), path, options, progress) : saved;
}

bool isSceneFile(const fs::path& path) {
    if (hasExtension(path, {".graze"})) {
        return true;
    }
    const Result<std::string> bytes = readRegularFile(path);
    return !bytes || isScene(path, *bytes);
}

} // namespace graze::core
