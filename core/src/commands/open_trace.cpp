#include "commands/open_trace.h"

#include "formats/common/files.h"

#include <fstream>

namespace graze::core {

std::optional<Exit> readTrace(const TraceInput& trace, const Console& console, std::string_view title,
                              const TraceWork& work) {
    const bool piped = trace.path == "-" && trace.input != nullptr;
    const std::string name = piped ? "standard input" : pathText(trace.path);
    std::ifstream file;
    std::error_code trouble;
    if (!piped) {
        if (std::filesystem::is_directory(trace.path, trouble)) {
            return refuse(console, name, unreadableTrace(std::make_error_code(std::errc::is_a_directory)));
        }
        file.open(trace.path, std::ios::binary);
        if (!file) {
            return refuse(console, name, unreadableTrace(trouble));
        }
    }
    const std::uintmax_t size = piped ? 0 : std::filesystem::file_size(trace.path, trouble);
    TraceStream stream(piped ? *trace.input : file, trouble ? 0 : size,
                       {piped ? std::filesystem::path() : trace.path.parent_path(), trace.import});
    const Result<void> done = console.watch(title, [&](const Progress& progress) { return work(stream, progress); });
    for (const Problem& warning : stream.warnings()) {
        warn(console, name, warning);
    }
    return done ? std::nullopt : std::optional(refuse(console, name, done.error()));
}

std::optional<Exit> readTraceAt(const TraceInput& trace, const Console& console, int run, std::optional<Tick> tick,
                                StreamFrames& frames) {
    return readTrace(trace, console, "Reading", [&](TraceStream& stream, const Progress& progress) {
        TickRange range{run, tick.value_or(std::numeric_limits<Tick>::min()),
                        tick.value_or(std::numeric_limits<Tick>::max())};
        const auto follow = [&] {
            frames.follow(stream);
            range.to = tick.value_or(frames.now().tick);
        };
        return stream.readRange(range, follow, progress);
    });
}

} // namespace graze::core
