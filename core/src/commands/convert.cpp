#include "commands/convert.h"

#include "commands/open_trace.h"
#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/format_texts.h"
#include "formats/import/link.h"
#include "formats/trace/snapshot.h"

namespace graze::core {
namespace {

/// The level, or that of a trace at one tick. Prints why there is none.
std::optional<LoadedScene> sceneToConvert(const ConvertOptions& options, const Console& console) {
    if (!isTracePath(options.from)) {
        if (options.tick || options.run) {
            refuse(console, options.tick ? "--tick" : "--run",
                   {{}, "only a trace has that. Leave it out for a level."});
            return std::nullopt;
        }
        return openLevel(console, options.from, options.import);
    }
    StreamFrames frames(false);
    if (readTraceAt({options.from, nullptr, options.import}, console, options.run.value_or(1), options.tick, frames)) {
        return std::nullopt;
    }
    Result<Snapshot> snapshot = snapshotOf(frames.now());
    if (!snapshot) {
        refuse(console, pathText(options.from), snapshot.error());
        return std::nullopt;
    }
    if (!snapshot->remark.empty()) {
        console.tell("note: " + snapshot->remark);
    }
    return LoadedScene{std::move(snapshot->scene), {}, false, nullptr};
}

} // namespace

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
    if (options.godot && (!hasExtension(options.to, ".tscn") || (options.godot != 3 && options.godot != 4))) {
        return refuse(
            console, "--godot",
            {{}, "it is 3 or 4, and chooses the Godot that a .tscn file is for. Leave it out for other kinds."});
    }
    if (writerFor(options.to, &Format::isExported) != nullptr && isSameFile(options.from, options.to)) {
        return refuse(
            console, target,
            {{}, "an export holds only collision, so this would lose all else in the file. Give it another name."});
    }
    const std::optional<LoadedScene> loaded = sceneToConvert(options, console);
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
        return writer->write({loaded->scene, options.to, options.layer, options.godot.value_or(4)}, progress);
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
