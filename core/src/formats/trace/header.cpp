#include "formats/trace/header.h"

#include "formats/common/files.h"
#include "formats/level_file.h"
#include "formats/trace/writer.h"
#include "geometry/trig.h"

#include <fmt/format.h>

#include <numbers>

namespace graze::core {
namespace {

constexpr auto headerKeys =
    std::to_array<std::string_view>({"graze_trace", "scene", "level", "rules", "anchor", "y_up", "scale", "angle_unit",
                                     "velocity", "tick_rate", "tolerance", "ignore", "source_root"});
constexpr auto anchorWords = std::to_array<std::string_view>({"top-left", "center", "bottom-center"});
constexpr auto angleWords = std::to_array<std::string_view>({"degrees", "radians"});
constexpr auto velocityWords = std::to_array<std::string_view>({"per_tick", "per_second"});

void checkVersion(const Entry& version) {
    if (version.number() > traceVersion) {
        version.fail(fmt::format("the trace is of version {}, which is newer than this Graze reads ({}). Update Graze "
                                 "to open it.",
                                 numberText(version.number()), traceVersion));
    }
    if (version.whole() < 1) {
        version.fail(fmt::format("there is no version {}. Write 1.", version.whole()));
    }
}

TraceUnits unitsOf(const Keyed& header) {
    TraceUnits units;
    if (const auto anchor = header["anchor"]) {
        units.anchor = static_cast<Anchor>(anchor->choice(anchorWords));
    }
    if (const auto yUp = header["y_up"]) {
        units.yUp = flagOf(*yUp);
    }
    if (const auto scale = header["scale"]) {
        units.scale = quantityOf(*scale, Quantity::Size);
    }
    if (const auto angle = header["angle_unit"]) {
        units.radians = angle->choice(angleWords) == 1;
    }
    if (const auto velocity = header["velocity"]) {
        units.perSecond = velocity->choice(velocityWords) == 1;
    }
    if (const auto rate = header["tick_rate"]) {
        units.tickRate = quantityOf(*rate, Quantity::Health); // Any number above 0.
    }
    return units;
}

/// The header's own version stands in for a missing one.
std::string sceneText(const Entry& scene) {
    scene.expect(JsonType::Object, "the path of a level, or a scene in { }");
    bool versioned = false;
    scene.json.forMembers(
        [&](std::string_view key, Json) { versioned = versioned || equalsIgnoringCase(key, "graze"); });
    std::string text = scene.json.written();
    return versioned ? text : text.insert(1, R"("graze": 1, )");
}

std::shared_ptr<const TraceLevel> openLevel(const Entry& scene, const TraceOptions& options,
                                            const ImportOptions& import, TraceWarnings& warnings) {
    std::filesystem::path path;
    if (scene.json.type() == JsonType::String) {
        path = options.folder / pathOfGame(scene.text());
    }
    const auto placed = [&](const Problem& problem) {
        return path.empty() ? Problem{"scene" + (problem.place.empty() ? "" : "." + problem.place), problem.cause}
                            : Problem{"scene", problem.message(pathText(path))};
    };
    Result<LoadedScene> loaded =
        path.empty() ? readScene(sceneText(scene)) : loadLevel(path, import, {}, *options.source);
    if (!loaded) {
        throw ReadError(placed(loaded.error()));
    }
    for (const Problem& warning : loaded->warnings) {
        warnings.add(placed(warning));
    }
    const auto level = std::make_shared<TraceLevel>(std::move(loaded->scene));
    level->path = path;
    level->report = options.keepsArt ? loaded->report : nullptr;
    return level;
}

} // namespace

std::filesystem::path pathOfGame(std::string_view written) {
    std::string name(written);
    std::ranges::replace(name, '\\', '/');
    return pathOf(name);
}

double TraceUnits::degreesOf(double own) const {
    const double degrees = radians ? own / std::numbers::pi * 180 : own;
    return (yUp ? -degrees : degrees) + 0.0;
}

Vec2 TraceUnits::anchorOf(const Shape& shape, double degrees) const {
    if (anchor == Anchor::TopLeft || (shape.kind != ShapeKind::Rect && shape.kind != ShapeKind::Capsule)) {
        return {};
    }
    const Vec2 upright{shape.size.x / 2, anchor == Anchor::Center ? shape.size.y / 2 : shape.size.y};
    return degrees != 0 && std::isfinite(degrees) ? turned(upright, direction(degrees)) : upright;
}

TraceHeader HeaderReader::read(const Entry& root, TraceWarnings& warnings) {
    const Keyed keyed(root, headerKeys, warnings);
    checkVersion(keyed.require("graze_trace"));
    TraceHeader header;
    header.line = warnings.line;
    header.units = unitsOf(keyed);
    if (const auto tolerance = keyed["tolerance"]) {
        header.tolerance = quantityOf(*tolerance, Quantity::Distance);
    }
    keyed.forItems("ignore", [&](const Entry& entry) {
        Result<Query> query = parseFindingQuery(entry.text());
        if (!query) {
            entry.fail(query.error().message());
        }
        header.ignore.push_back(std::move(*query));
    });
    const std::optional<Entry> sources = keyed["source_root"];
    header.sourceRoot = sources ? m_options.folder / pathOfGame(sources->text()) : m_options.folder;
    header.start = levelOf(keyed, warnings);
    return header;
}

std::shared_ptr<const TraceLevel> HeaderReader::levelOf(const Keyed& header, TraceWarnings& warnings) {
    constexpr std::size_t mostRecent = 16;
    const std::optional<Entry> scene = header["scene"];
    Known wanted{scene ? scene->json.written() : "", m_options.import, nullptr};
    wanted.import.isForTrace = true;
    if (const auto level = header["level"]; level && wanted.import.level.empty()) {
        wanted.import.level = wordOf(*level);
    }
    std::vector<std::string>& rules = wanted.import.rules;
    header.forItems("rules", [&](const Entry& rule) {
        rules.emplace(rules.begin() + static_cast<std::ptrdiff_t>(rule.index), rule.text());
    });

    const auto known = std::ranges::find_if(
        m_recent, [&](const Known& own) { return own.scene == wanted.scene && own.import == wanted.import; });
    if (known != m_recent.end()) {
        std::rotate(known, known + 1, m_recent.end());
        return m_recent.back().level;
    }
    wanted.level =
        scene ? openLevel(*scene, m_options, wanted.import, warnings) : std::make_shared<const TraceLevel>(Scene{});
    if (m_recent.size() == mostRecent) {
        m_recent.erase(m_recent.begin());
    }
    return m_recent.emplace_back(std::move(wanted)).level;
}

} // namespace graze::core
