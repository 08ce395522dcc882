#include "commands/clip.h"

#include "formats/common/files.h"
#include "formats/common/json_writer.h"
#include "formats/format_texts.h"
#include "formats/trace/clip.h"

#include <fmt/format.h>

namespace graze::core {

Exit clipCommand(const ClipOptions& options, const Console& console) {
    const std::string target = pathText(options.to);
    if (options.range.from > options.range.to) {
        return refuse(console, "--to", {{}, "it lies before --from. Swap them."});
    }
    if (!isTracePath(options.to)) {
        return refuse(console, target,
                      {{}, "a clip is a trace. End the name in " + ownExtensions(Formats::trace) + "."});
    }
    if (isSameFile(options.trace.path, options.to)) {
        return refuse(console, target,
                      {{}, "this is the trace itself, whose other ticks would be lost. Give the clip another name."});
    }
    Clip clip;
    const auto cut = [&](TraceStream& stream, const Progress& progress) {
        return clipOf(stream, options.range, options.to, progress).map([&](Clip made) { clip = std::move(made); });
    };
    if (const std::optional<Exit> failed = readTrace(options.trace, console, "Clipping", cut)) {
        return *failed;
    }
    if (const Result<void> written = writeFileAtomically(options.to, clip.text); !written) {
        return refuse(console, target, written.error());
    }
    std::string report;
    if (options.json) {
        JsonScope json(report, "{}");
        json.add("written", target);
        json.add("from", clip.first);
        json.add("to", clip.last);
    } else {
        report = fmt::format("Wrote ticks {} to {} as {}", clip.first, clip.last, printable(target));
    }
    console.out << report << '\n';
    return Exit::Fine;
}

} // namespace graze::core
