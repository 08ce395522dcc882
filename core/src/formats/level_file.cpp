#include "formats/level_file.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/import/foreign_files.h"
#include "formats/import/importer.h"
#include "formats/import/input_file.h"
#include "formats/import/merge.h"
#include "formats/shared_player.h"
#include <utility>

namespace graze::core {
namespace {

namespace fs = std::filesystem;

ImportOptions combined(ImportOptions own, const ImportOptions& given) {
    for (const auto field :
         {&ImportOptions::level, &ImportOptions::player, &ImportOptions::cell, &ImportOptions::empty}) {
        own.*field = (given.*field).empty() ? own.*field : given.*field;
    }
    for (const std::string& rule : given.rules) {
        std::erase(own.rules, rule);
        own.rules.push_back(rule);
    }
    for (const auto& [key, field] : pictureTexts) {
        own.picture.*field = (given.picture.*field).empty() ? own.picture.*field : given.picture.*field;
    }
    own.picture.isArtOnly = own.picture.isArtOnly || given.picture.isArtOnly;
    own.isForTrace = given.isForTrace;
    own.guess = own.guess && given.guess;
    return own;
}

Result<LoadedScene> importLinked(InputFile& file, const Format& format, ImportOptions options,
                                 const Progress& progress) {
    Result<LoadedScene> loaded = importFile(file, format, options, progress);
    if (loaded) {
        // The level that was chosen stays the one, whatever the project gains.
        options.level = loaded->report->map.level;
        loaded->scene.sourceFolder = pathText(file.source().folderOf(file.path()));
        setLink(loaded->scene, {.path = pathText(file.path().filename()),
                                .options = std::move(options),
                                .columns = loaded->report->map.columns});
        if (loaded->report->missingImages) {
            loaded->warnings.push_back(*loaded->report->missingImages);
        }
    }
    return loaded;
}

/// The user saw them on choosing its tiles, and need not again while those are the same.
void dropKnownTilesetNotes(LoadedScene& merged, const SourceLink& saved) {
    if (const auto& report = merged.report; report && report->map.isTileset && report->map.columns == saved.columns) {
        const auto notes = report->map.notes.list();
        std::erase_if(merged.warnings,
                      [&](const Problem& own) { return std::ranges::count(notes, own.cause, &Problem::cause) > 0; });
    }
}

Result<LoadedScene> followLink(LoadedScene saved, const InputFile& file, const ImportOptions& given,
                               const Progress& progress) {
    const bool hasOptions = given != ImportOptions{.isForTrace = given.isForTrace};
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
    saved.scene.sourceFolder = pathText(file.source().folderOf(file.path()));
    (*link)->options = combined((*link)->options, given);
    const fs::path source = sourcePathOf(saved.scene, **link);
    Result<LoadedScene> merged =
        importSource(saved.scene, **link, progress, file.source()).and_then([&](LoadedScene fresh) {
            return mergeImport(saved.scene, **link, std::move(fresh));
        });
    if (merged) {
        if (!hasOptions) {
            dropKnownTilesetNotes(*merged, **link);
        }
        merged->warnings.insert(merged->warnings.begin(), saved.warnings.begin(), saved.warnings.end());
        merged->hadComments = saved.hadComments;
        return merged;
    }
    const Problem problem{"source", merged.error().message(pathText(source))};
    if ((hasOptions && file.source().has(source)) || progress.stop.stop_requested()) {
        return tl::unexpected(problem);
    }
    saved.warnings.push_back({problem.place, problem.cause + " Meanwhile the saved collision is used."});
    return saved;
}

} // namespace

Result<LoadedScene> loadWithOwnPlayer(const fs::path& path, const ImportOptions& options, const Progress& progress,
                                      const ByteSource& source) {
    if (const Format* named = formatNamed(path); named != nullptr && !named->holdsLevels()) {
        return failure({}, std::string(std::get<NotALevel>(named->read).cause));
    }
    if (std::optional<Problem> fault = findOptionFault(options)) {
        return tl::unexpected(std::move(*fault));
    }
    Result<std::string> text =
        source.read(path).and_then([&](std::string bytes) { return contentForReading(std::move(bytes), path); });
    if (!text) {
        return tl::unexpected(text.error());
    }
    InputFile file(std::move(*text), path, source, progress);
    const Format& format = sniffFormat(file, &Format::holdsLevels);
    if (progress.stop.stop_requested()) {
        return cancellation();
    }
    if (const Result<void> readable = refuseForeignFile(file); !readable) {
        return tl::unexpected(readable.error());
    }
    if (format.isImported()) {
        return importLinked(file, format, options, progress);
    }
    Result<LoadedScene> saved = std::get<SceneReader*>(format.read)(file, progress);
    if (saved && !saved->scene.playerFrom.empty()) {
        saved->scene.playerFolder = pathText(source.folderOf(path));
    }
    return saved ? followLink(std::move(*saved), file, options, progress) : saved;
}

Result<LoadedScene> loadLevel(const fs::path& path, ImportOptions options, const Progress& progress,
                              const ByteSource& source) {
    const std::string wanted = std::exchange(options.playerFrom, {});
    Result<LoadedScene> loaded = loadWithOwnPlayer(path, options, progress, source);
    if (loaded && !wanted.empty()) {
        linkPlayer(loaded->scene, source.folderOf(path), pathOf(wanted), source);
    }
    if (!loaded || loaded->scene.playerFrom.empty()) {
        return loaded;
    }
    const Result<Object> hero = loadSharedPlayer(loaded->scene, progress, source);
    if (!hero && (!wanted.empty() || progress.stop.stop_requested())) {
        return failure("--player-from", hero.error().cause);
    }
    if (!hero) {
        loaded->warnings.push_back({hero.error().place, hero.error().cause + " Meanwhile the saved player is used."});
    } else if (!firstPlayerOf(loaded->scene)) {
        loaded->warnings.push_back(
            {"player_from", "the level has no player that could be given another's shape and motion."});
    } else {
        wearPlayer(loaded->scene, *hero);
    }
    return loaded;
}

bool isSceneFile(const fs::path& path, const ByteSource& source) {
    if (formatNamed(path) == &Formats::scene) {
        return true;
    }
    Result<std::string> text = source.readRegular(path).and_then(toPlainUtf8);
    if (!text) {
        return true; // Loading it says what is wrong.
    }
    const Progress unwatched;
    InputFile file(std::move(*text), path, source, unwatched);
    return !sniffFormat(file, &Format::holdsLevels).isImported();
}

} // namespace graze::core
