#include "formats/import/importer.h"

#include "formats/common/encoding.h"
#include "formats/common/files.h"
#include "formats/import/doubts.h"
#include "formats/import/foreign_files.h"
#include "formats/import/import_request.h"
#include "formats/import/input_file.h"
#include "formats/import/player.h"
#include "formats/import/view.h"
#include "geometry/assert.h"
#include "level/level.h"
#include "model/motion_type.h"
#include "model/validate.h"

#include <fmt/format.h>

#include <set>

namespace graze::core {
namespace {

/// The options, read.
struct Settings {
    std::vector<Rule> rules;
    PlayerWish player;
    Vec2 cell{16, 16};
    std::optional<std::int64_t> empty;
    PictureSettings picture = {};
};

std::optional<Vec2> parseSize(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    const double width = parseNumber(text.substr(0, cross)).value_or(0);
    const double height = cross == std::string_view::npos ? width : parseNumber(text.substr(cross + 1)).value_or(0);
    return rangeFault(width, Quantity::Size) || rangeFault(height, Quantity::Size) ? std::nullopt
                                                                                   : std::optional(Vec2{width, height});
}

/// A level has nothing to link its player to.
bool suitsImportedPlayer(MotionKind kind) {
    return isPlayer(kind) && typeOf(kind).link == nullptr;
}

PlayerWish parsePlayer(const std::string& text) {
    PlayerWish wish;
    for (const std::string_view part : split(text, ",")) {
        const std::optional<MotionKind> motion = parseKeyword<MotionKind>(part);
        if (motion && !wish.motion && suitsImportedPlayer(*motion)) {
            wish.motion = motion;
        } else if (wish.size || !(wish.size = parseSize(part))) {
            throw ReadError(
                {"player " + inQuotes(text),
                 fmt::format("this is no size and motion. Write one such as 12x16 or 12x16,walk; the motions are {}.",
                             fmt::join(playerMotionWords(), ", "))});
        }
    }
    return wish;
}

Settings settingsOf(const ImportOptions& options) {
    Settings settings{.player = parsePlayer(options.player)};
    for (const std::string& text : options.rules) {
        Result<Rule> rule = parseRule(text);
        if (!rule) {
            throw ReadError(rule.error());
        }
        settings.rules.push_back(std::move(*rule));
    }
    if (!options.cell.empty()) {
        const std::optional<Vec2> cell = parseSize(options.cell);
        if (!cell) {
            throw ReadError({"cell " + inQuotes(options.cell), "this is no size. Write one such as 16x16."});
        }
        settings.cell = *cell;
    }
    if (!options.empty.empty()) {
        const double value = parseNumber(options.empty).value_or(0.5);
        if (value != std::floor(value) || std::abs(value) >= 0x1p53) {
            throw ReadError(
                {"empty " + inQuotes(options.empty), "this is no whole number. Write one such as 0 or -1."});
        }
        settings.empty = static_cast<std::int64_t>(value);
    }
    settings.picture =
        PictureSettings::of(options.picture, options.cell.empty() ? std::nullopt : std::optional(settings.cell));
    return settings;
}

SourceMap readMap(InputFile& file, const Format& format, const ImportOptions& options, const Settings& settings,
                  const Progress& progress) {
    GRAZE_ASSERT(format.isImported());
    const auto hasPlayer = [&](SourceMap& map) {
        map.takeCensus();
        return Picker(map, settings.rules, options.guessInUse()).findsAny(map.layers, {Role::Player});
    };
    const ImportRequest request{options.level, hasPlayer, settings.cell, settings.empty, progress, settings.picture};
    SourceMap map = std::get<MapReader*>(format.read)(file, request);
    map.isForTrace = options.isForTrace;
    map.takeCensus();
    return map;
}

void checkOptions(const ImportOptions& options, const Settings& settings, SourceMap& map) {
    for (const Rule& rule : settings.rules) {
        bool picks = false;
        forPickables(map, map.layers,
                     [&](const Pickable& item, std::size_t) { picks = picks || rule.picks(map, item); });
        if (!picks) {
            map.notes.add("rule " + inQuotes(rule.text),
                          fmt::format("{} picks nothing. Check its spelling and its letter case.",
                                      inQuotes(rule.text.substr(0, rule.text.rfind('=')))));
        }
    }
    if (!options.level.empty() && map.levels.empty()) {
        map.notes.add("level " + inQuotes(options.level),
                      "this changes nothing: only an LDtk project or a Tiled world has levels.");
    }
    if (((!options.cell.empty() && !map.isPicture) || !options.empty.empty()) && !map.isGrid) {
        map.notes.add({},
                      "a cell size or an empty value changes nothing: they are for CSV, and the size for a PNG too.");
    }
    if (options.picture != PictureOptions{} && !map.isPicture) {
        map.notes.add({}, "the options for a picture change nothing: this is no PNG.");
    }
}

std::optional<Problem> missingImages(const SourceMap& map, const ByteSource& source) {
    std::vector<std::string> names;
    for (const SourceImage& image : map.images) {
        if (!source.hasRegular(image.path)) {
            names.push_back(pathText(image.path));
        }
    }
    if (names.empty()) {
        return std::nullopt;
    }
    return Problem{names.size() > 1 ? fmt::format("{} and {} more", names.front(), names.size() - 1) : names.front(),
                   "the image is missing, so its art is not shown. Collision does not need it."};
}

void remark(ImportReport& report) {
    const SourceMap& map = report.map;
    if (map.levels.size() > 1 && map.level != "*") {
        std::vector<std::string> others = map.levels;
        std::erase(others, map.level);
        report.remarks.push_back(fmt::format("This is the level {}. The others are {}; choose with --level.", map.level,
                                             fmt::join(others, ", ")));
    }
    if (!report.player.empty()) {
        report.remarks.push_back(
            fmt::format("The player is {}, {}x{} px, with the motion {}; change that with --player.", report.player,
                        roundedText(report.playerSize.x), roundedText(report.playerSize.y), keyword(report.motion)));
    } else if (!map.isExport() && !map.isPicture) {
        report.remarks.emplace_back(
            "The level has no player; pick one with --rule SELECTOR=player, or add one to a scene.");
    }
    std::ranges::copy(report.reasons, std::back_inserter(report.remarks));
}

void checkIsSound(const Scene& scene, const Scene& sound = {}) {
    if (std::optional<Problem> fault = findFault(scene, sound)) {
        throw ReadError({"as a scene, " + fault->place, fault->cause});
    }
}

void explain(const View& view, ImportReport& report) {
    if (!view.reason.empty()) {
        const bool isSide = view.motion == MotionKind::Platformer;
        report.reasons.push_back(
            fmt::format("It is seen from {}, since {}.{}", isSide ? "the side" : "above", view.reason,
                        view.isSure ? "" : " That is unsure: for a side view, make the player a platformer."));
    }
}

/// Only the game's code knows what these are, so they are named for the user to judge.
void remarkOnUnknown(const Picker& picker, ImportReport& report) {
    constexpr std::size_t most = 12;
    std::set<std::string> selectors;
    forPickables(report.map, report.map.layers, [&](const Pickable& item, std::size_t) {
        if (item.object == nullptr || item.isPoint() || selectors.size() > most || item.nature() != Nature::Unstated) {
            return;
        }
        const bool hasClass = !item.traits.classes.empty();
        if (const Pick pick = picker.pick(item);
            pick.isOpen && pick.role == Role::None && (hasClass || !item.object->name.empty())) {
            selectors.insert(hasClass ? selectorOf(Rule::Kind::Class, item.traits.classes.front())
                                      : selectorOf(Rule::Kind::Name, item.object->name));
        }
    });
    if (!selectors.empty()) {
        report.reasons.push_back(fmt::format("No word says what these are, so they are markers until a rule makes them "
                                             "solid or gives another role: {}{}.",
                                             fmt::join(selectors, ", "), selectors.size() > most ? " and more" : ""));
    }
}

/// Throws a `ReadError`.
Scene sceneOf(ImportReport& report, const Picker& picker, const PlayerWish& wish, const Progress& progress) {
    SourceMap& map = report.map;
    auto [scene, spawn, cast] = buildScene(map, picker, progress);
    checkIsSound(scene);
    if (map.isPicture) {
        report.motion = MotionKind::Platformer;
        makePlayer(scene, spawn, wish, report);
        return std::move(scene);
    }
    reachOrStop(progress, 0.8);
    const Level still(scene);
    const View view = picker.weighsEvidence() && !wish.motion
                          ? viewOf(map, picker, still, spawn ? std::optional(spawn->box) : std::nullopt, report.path)
                          : viewByRoles(map, picker);
    explain(view, report);
    std::ranges::copy(map.remarks, std::back_inserter(report.reasons));
    report.motion = view.motion;
    makePlayer(scene, spawn, wish, report);
    bringToLife(scene, map, cast, report.motion);
    checkIsSound(scene, still.scene());
    reachOrStop(progress, 0.9);
    report.nothingSolid = checkSolids(map, picker);
    if (picker.weighsEvidence()) {
        remarkOnUnknown(picker, report);
        report.doubts = doubtsAbout(report, picker, scene, still);
    }
    if (report.motion == MotionKind::Platformer && !report.player.empty() &&
        picker.findsAny(map.layers, {Role::Ladder})) {
        checkLadders(still, report, map.notes);
    }
    return std::move(scene);
}

LoadedScene importOrThrow(InputFile& file, const Format& format, const ImportOptions& options,
                          const Progress& progress) {
    const Settings settings = settingsOf(options);
    const auto report = std::make_shared<ImportReport>();
    report->path = file.path();
    SourceMap& map = report->map;
    map = readMap(file, format, options, settings, progress);
    map.name = map.name.empty() ? validUtf8(pathText(file.path().stem())) : map.name;

    Scene scene = sceneOf(*report, Picker(map, settings.rules, options.guessInUse()), settings.player, progress);
    checkOptions(options, settings, map);
    report->missingImages = missingImages(map, file.source());
    remark(*report);
    std::vector<Problem> warnings = report->doubts;
    if (report->nothingSolid) {
        warnings.push_back(*report->nothingSolid);
    }
    std::ranges::copy(map.notes.list(), std::back_inserter(warnings));
    return {.scene = std::move(scene), .warnings = std::move(warnings), .report = report};
}

} // namespace

std::string placeOfCell(Vec2 cell) {
    return fmt::format("cell {}x{}", cell.x, cell.y);
}

void reachOrStop(const Progress& progress, double share) {
    if (!progress.reach(share)) {
        throw ReadError({{}, "the import was cancelled."});
    }
}

Result<LoadedScene> importLevel(std::string bytes, const std::filesystem::path& path, const ImportOptions& options,
                                const Progress& progress, const ByteSource& source) {
    return contentForReading(std::move(bytes), path).and_then([&](std::string text) {
        InputFile file(std::move(text), path, source, progress);
        return refuseForeignFile(file).and_then(
            [&] { return importFile(file, sniffFormat(file, &Format::isImported), options, progress); });
    });
}

Result<LoadedScene> importFile(InputFile& file, const Format& format, const ImportOptions& options,
                               const Progress& progress) {
    try {
        return importOrThrow(file, format, options, progress);
    } catch (const ReadError& error) {
        return tl::unexpected(error.problem);
    }
}

Result<PictureSettings> pictureSettingsOf(const ImportOptions& options) {
    try {
        return settingsOf(options).picture;
    } catch (const ReadError& error) {
        return tl::unexpected(error.problem);
    }
}

std::optional<Problem> findOptionFault(const ImportOptions& options) {
    const Result<PictureSettings> read = pictureSettingsOf(options);
    return read ? std::nullopt : std::optional(read.error());
}

std::vector<Choice> choicesIn(const SourceMap& map, const ImportOptions& options) {
    const Settings settings = settingsOf(options);
    return choicesIn(map, Picker(map, settings.rules, options.guessInUse()));
}

std::vector<std::optional<Role>> rolesOfTiles(const SourceMap& map, const ImportOptions& options) {
    const Settings settings = settingsOf(options);
    return rolesOfTiles(map, Picker(map, settings.rules, options.guessInUse()));
}

std::vector<std::string_view> playerMotionWords() {
    std::vector<std::string_view> words;
    std::ranges::copy_if(Keywords<MotionKind>::words, std::back_inserter(words), [](std::string_view word) {
        return suitsImportedPlayer(parseKeyword<MotionKind>(word).value());
    });
    std::ranges::sort(words);
    return words;
}

std::array<EdgeKind, 4> edgesFor(MotionKind motion) {
    using enum EdgeKind;
    return motion == MotionKind::Platformer ? std::array{Solid, Solid, Open, Deadly}
                                            : std::array{Solid, Solid, Solid, Solid};
}

} // namespace graze::core
