#pragma once

#include "formats/common/byte_source.h"
#include "formats/common/import_options.h"
#include "formats/trace/values.h"
#include "level/level.h"
#include "query/query.h"

#include <filesystem>

namespace graze::core {

struct ImportReport;

struct TraceOptions {
    std::filesystem::path folder;            ///< Where the paths of levels start.
    ImportOptions import;                    ///< On top of a header's own.
    const ByteSource* source = &diskFiles(); ///< Has the levels that headers name.
    bool keepsArt = false;
};

/// A path as a game writes it, which on Windows may have backslashes.
[[nodiscard]] std::filesystem::path pathOfGame(std::string_view written);

enum class Anchor : std::uint8_t { TopLeft, Center, BottomCenter };

/// How a game counts, and the way from that to Graze's px, degrees and ticks.
struct TraceUnits {
    Anchor anchor = Anchor::TopLeft;
    bool yUp = false;
    double scale = 1; ///< px for one of the game's units
    bool radians = false;
    bool perSecond = false;
    double tickRate = ticksPerSecond;

    [[nodiscard]] Vec2 directionOf(Vec2 own) const { return {own.x + 0.0, (yUp ? -own.y : own.y) + 0.0}; }
    [[nodiscard]] Vec2 placeOf(Vec2 own) const { return directionOf(own) * scale; }
    [[nodiscard]] double degreesOf(double own) const;

    /// From the `at` of `shape`, turned by `degrees`, to the point that the game calls its x and y.
    [[nodiscard]] Vec2 anchorOf(const Shape& shape, double degrees) const;
};

/// The level that a run starts from.
struct TraceLevel {
    explicit TraceLevel(Scene scene)
        : level(std::make_shared<const Level>(std::move(scene))), ids(level->scene().objects) {}

    std::shared_ptr<const Level> level;
    IdIndex ids;
    std::filesystem::path path;                 ///< Empty if the header holds the level, or names none.
    std::shared_ptr<const ImportReport> report; ///< Has the art. Null unless `TraceOptions::keepsArt`.
};

struct TraceHeader {
    std::uint64_t line = 0;
    TraceUnits units;
    std::optional<double> tolerance; ///< px
    std::vector<Query> ignore;
    std::filesystem::path sourceRoot; ///< Where the paths in a `where` start.
    std::shared_ptr<const TraceLevel> start;
};

/// Reads headers. A game that restarts often pays for its level once.
class HeaderReader {
public:
    explicit HeaderReader(TraceOptions options = {}) : m_options(std::move(options)) {}

    [[nodiscard]] TraceHeader read(const Entry& root, TraceWarnings& warnings);

private:
    struct Known {
        std::string scene; ///< As written.
        ImportOptions import;
        std::shared_ptr<const TraceLevel> level;
    };

    [[nodiscard]] std::shared_ptr<const TraceLevel> levelOf(const Keyed& header, TraceWarnings& warnings);

    TraceOptions m_options;
    std::vector<Known> m_recent; ///< The latest comes last.
};

} // namespace graze::core
