#include "commands/convert.h"

#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/format_texts.h"
#include "formats/import/link.h"

namespace graze::core {

Exit convertCommand(const ConvertOptions& options, const Console& console) {
    const std::string target = pathText(options.to);
    const FormatWriter* writer = writerFor(options.to, &Format::isWritten);
    if (writer == nullptr) {
        return refuse(console, target,
                      {{},
                       "Graze does not write files of this kind. End the name in " +
                           writtenExtensions(&Format::isWritten) + "."});
    }
    if (!options.layer.empty() && !writer->writesOneLayer) {
        return refuse(
            console, "--layer",
            {{}, "it chooses the layer of a " + oneLayerExtensions() + " file. Leave it out for other kinds."});
    }
    if (writerFor(options.to, &Format::isExported) != nullptr && isSameFile(options.from, options.to)) {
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
    const Result<std::string> note = console.watch("Writing", [&](const Progress& progress) {
        return writer->write({loaded->scene, options.to, options.layer}, progress);
    });
    if (!note) {
        return refuse(console, target, note.error());
    }
    if (!note->empty()) {
        console.tell("note: " + *note);
    }
    std::string report;
    if (options.json) {
        JsonScope(report, "{}").add("written", target);
    } else {
        report = "Wrote " + printable(target);
    }
    console.out << report << '\n';
    return Exit::Fine;
}

} // namespace graze::core
