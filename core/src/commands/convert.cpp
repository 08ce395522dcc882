#include "commands/convert.h"

#include "io/json_writer.h"

namespace graze::core {

Exit convertCommand(const ConvertOptions& options, const Console& console) {
    const std::string target = pathText(options.to);
    if (!equalsIgnoringCase(pathText(options.to.extension()), ".graze")) {
        return refuse(console, target, {{}, "Graze does not write files of this kind. End the name in .graze."});
    }
    const std::optional<LoadedScene> loaded = openLevel(console, options.from, options.import);
    if (!loaded) {
        return Exit::BadInput;
    }
    if (loaded->hadComments) {
        warn(console, pathText(options.from), {{}, "it has comments, which are not written to " + target + "."});
    }
    if (const Result<void> saved = saveScene(loaded->scene, options.to); !saved) {
        return refuse(console, target, saved.error());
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
