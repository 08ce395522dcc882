#include "commands/open_level.h"

#include "formats/common/files.h"
#include "formats/import/importer.h"

namespace graze::core {

std::optional<LoadedScene> openLevel(const Console& console, const std::filesystem::path& path,
                                     const ImportOptions& import) {
    Result<LoadedScene> loaded =
        console.watch("Reading", [&](const Progress& progress) { return loadLevel(path, import, progress); });
    if (!loaded) {
        refuse(console, pathText(path), loaded.error());
        return std::nullopt;
    }
    for (const Problem& warning : loaded->warnings) {
        warn(console, pathText(path), warning);
    }
    if (loaded->report && loaded->report->path == path) { // Whoever saved a scene has seen these.
        for (const std::string& remark : loaded->report->remarks) {
            if (import.playerFrom.empty() || !remark.starts_with("The player is")) {
                console.tell("note: " + remark);
            }
        }
    }
    loaded->report.reset();
    return std::move(*loaded);
}

} // namespace graze::core
