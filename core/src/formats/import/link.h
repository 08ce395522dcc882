#pragma once

#include "formats/common/import_options.h"
#include "model/error.h"
#include "model/scene.h"

#include <filesystem>
#include <set>

namespace graze::core {

/// A scene's `source`, read.
struct SourceLink {
    std::string path; ///< From the scene's folder.
    ImportOptions options;
    std::map<std::string, Extras> overrides; ///< The fields that the user has set, by the id that the import gives.
    Extras extras;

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

/// The same scene, with a link that holds in `file`.
[[nodiscard]] Scene rehomed(Scene scene, const std::filesystem::path& file);

/// Makes all that was imported the scene's own, and drops the link.
void detach(Scene& scene);

/// Writes an edit's changes to imported objects into the overrides of `after`, and makes copies of them the scene's
/// own. Refuses an edit that the next import would undo.
[[nodiscard]] std::optional<Problem> recordOverrides(const Scene& before, Scene& after);

/// The id under which `link` keeps the overrides of the object that is now called `id`.
[[nodiscard]] std::string importedIdOf(const SourceLink& link, const std::string& id);

/// The glyphs in the layers that are `imported`, or in the others.
[[nodiscard]] std::set<Glyph> glyphsInLayers(const Scene& scene, bool imported);

} // namespace graze::core
