#pragma once

#include "formats/common/import_options.h"
#include "model/error.h"
#include "model/scene.h"

#include <filesystem>
#include <set>

namespace graze::core {

/// The fields that the user has set, by the id that the import gives.
using Overrides = std::map<std::string, Extras>;

/// What was set in a level of the project before the scene switched to another.
struct OtherLevel {
    Overrides overrides;
    std::optional<Vec2> start; ///< The feet of a player that was placed there, since the level has none.
    RawJson added = {};        ///< A scene of the layers, objects and takes that were made there.

    friend bool operator==(const OtherLevel&, const OtherLevel&) = default;
};

/// A scene's `source`, read.
struct SourceLink {
    std::string path; ///< From the scene's folder.
    ImportOptions options;
    Overrides overrides;
    std::map<std::string, OtherLevel> otherLevels;
    Extras tuning; ///< The last player's fields, while the level has no player to carry them.
    Extras extras;
    std::int64_t columns = 0;               ///< Of a tileset, when it was last read.
    std::vector<std::string> reshaped = {}; ///< The names of its types whose shapes the user has changed.

    friend bool operator==(const SourceLink&, const SourceLink&) = default;
};

/// Nothing if `source` has no path: it may be any JSON.
[[nodiscard]] Result<std::optional<SourceLink>> readLink(const Scene& scene, std::vector<Problem>* warnings = nullptr);

/// Nothing, too, if it is not well formed.
[[nodiscard]] std::optional<SourceLink> linkOf(const Scene& scene);

/// Leaves `source` as it was written if it says this already.
void setLink(Scene& scene, const SourceLink& link);

/// Where the link leads.
[[nodiscard]] std::filesystem::path sourcePathOf(const Scene& scene, const SourceLink& link);

/// Where `Scene::playerFrom` leads.
[[nodiscard]] std::filesystem::path playerPathOf(const Scene& scene);

/// How a scene in `folder` writes the path of `file`.
[[nodiscard]] std::string pathFrom(const std::string& folder, const std::filesystem::path& file);

/// The same scene, with links that hold in `file`.
[[nodiscard]] Scene rehomed(Scene scene, const std::filesystem::path& file);

/// Makes all that was imported the scene's own, and drops the link.
void detach(Scene& scene);

/// The id under which `link` keeps the overrides of the object that is now called `id`.
[[nodiscard]] std::string importedIdOf(const SourceLink& link, const std::string& id);

/// The glyphs in the layers that are `imported`, or in the others.
[[nodiscard]] std::set<Glyph> glyphsInLayers(const Scene& scene, bool imported);

} // namespace graze::core
