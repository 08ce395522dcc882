#pragma once

#include "formats/common/byte_source.h"
#include "formats/common/import_options.h"
#include "formats/graze/scene_file.h"
#include "formats/import/choices.h"
#include "formats/picture/picture_settings.h"
#include "model/progress.h"

namespace graze::core {

class InputFile;
struct Format;

struct ImportReport {
    std::filesystem::path path; ///< Of the source.
    SourceMap map;
    MotionKind motion = MotionKind::Walk; ///< The player's, or what a player would get.
    Vec2 playerSize{12, 12};
    std::string player;               ///< Its id; empty if there is none.
    std::vector<std::string> remarks; ///< What Graze chose, in sentences.
    std::vector<std::string> reasons; ///< Those of them that say why it chose so.
    std::vector<Problem> doubts;      ///< Those of the warnings that say what the guess is unsure of.
    std::optional<Problem> missingImages;
    std::optional<Problem> nothingSolid; ///< The one of the warnings that a scene's own solids make untrue.
};

/// The scene of another program's level, with its report but no link. The files that it refers to are looked for from
/// `path` in `source`.
[[nodiscard]] Result<LoadedScene> importLevel(std::string bytes, const std::filesystem::path& path,
                                              const ImportOptions& options, const Progress& progress = {},
                                              const ByteSource& source = diskFiles());

/// The same for a file whose format is known.
[[nodiscard]] Result<LoadedScene> importFile(InputFile& file, const Format& format, const ImportOptions& options,
                                             const Progress& progress);

[[nodiscard]] Result<PictureSettings> pictureSettingsOf(const ImportOptions& options);

/// Why `options` could not serve for any level.
[[nodiscard]] std::optional<Problem> findOptionFault(const ImportOptions& options);

/// Every layer, property, class and value in `map`. `options` are the ones it was imported with.
[[nodiscard]] std::vector<Choice> choicesIn(const SourceMap& map, const ImportOptions& options);

[[nodiscard]] std::vector<std::optional<Role>> rolesOfTiles(const SourceMap& map, const ImportOptions& options);

/// The motions that the player of an imported level can be given.
[[nodiscard]] std::vector<std::string_view> playerMotionWords();

/// What the world's edges are for a player of that motion.
[[nodiscard]] std::array<EdgeKind, 4> edgesFor(MotionKind motion);

} // namespace graze::core
