#include "commands/open_level.h"

#include "io/import/importer.h"
#include "io/paths.h"

namespace graze::core {

std::optional<LoadedScene> openLevel(const Console& console, const std::filesystem::path& path,
                                     const ImportOptions& import) {
    if (isTracePath(path)) {
        refuse(console, pathText(path),
               {{}, "this is a trace, not a level. Check it with graze-cli audit, or open it in graze."});
        return std::nullopt;
    }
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
            console.messages << "note: " << remark << '\n';
        }
    }
    loaded->report.reset();
    return std::move(*loaded);
}

} // namespace graze::core
