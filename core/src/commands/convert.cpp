#include "commands/convert.h"

#include "io/export/exporter.h"
#include "io/import/link.h"
#include "io/json_writer.h"
#include "io/paths.h"

namespace graze::core {
namespace {

/// Gives what the user should know about the file, if anything.
Result<std::string> write(const Scene& scene, const ConvertOptions& options, const Progress& progress) {
    if (hasExtension(options.to, {".csv"})) {
        return exportCsv(scene, options.layer, options.to, progress);
    }
    const auto writer = hasExtension(options.to, {".graze"}) ? saveScene : exportTiled;
    return writer(scene, options.to, progress).map([] { return std::string(); });
}

} // namespace

Exit convertCommand(const ConvertOptions& options, const Console& console) {
    const std::string target = pathText(options.to);
    if (!hasExtension(options.to, {".graze", ".tmx", ".tmj", ".csv"})) {
        return refuse(console, target,
                      {{}, "Graze does not write files of this kind. End the name in .graze, .tmx, .tmj or .csv."});
    }
    if (!options.layer.empty() && !hasExtension(options.to, {".csv"})) {
        return refuse(console, "--layer", {{}, "it chooses the layer of a .csv file. Leave it out for other kinds."});
    }
    if (!hasExtension(options.to, {".graze"}) && isSameFile(options.from, options.to)) {
        return refuse(
            console, target,
            {{}, "an export holds only collision, so this would lose all else in the file. Give it another name."});
    }
    const std::optional<LoadedScene> loaded = openLevel(console, options.from, options.import);
    if (!loaded) {
        return Exit::BadInput;
    }
    if (const std::optional<SourceLink> link = linkOf(loaded->scene);
        link && isSameFile(sourcePathOf(loaded->scene, *link), options.to)) {
        warn(console, target,
             {{}, "this is the scene's source. The export replaces it, and the scene's rules may no longer fit."});
    }
    if (loaded->hadComments) {
        warn(console, pathText(options.from), {{}, "it has comments, which are not written to " + target + "."});
    }
    const Result<std::string> note =
        console.watch("Writing", [&](const Progress& progress) { return write(loaded->scene, options, progress); });
    if (!note) {
        return refuse(console, target, note.error());
    }
    if (!note->empty()) {
        console.messages << "note: " << *note << '\n';
    }
    std::string report;
    if (options.json) {
        JsonScope(report, "{}").add("written", target);
    } else {
        report = "Wrote " + target;
    }
    console.out << report << '\n';
    return Exit::Fine;
}

} // namespace graze::core
