#pragma once

#include "commands/console.h"
#include "formats/formats.h"
#include "formats/trace/stream.h"

namespace graze::core {

/// Which trace to read, and how to import the level that it names.
struct TraceInput {
    std::filesystem::path path;    ///< "-" is `input`.
    std::istream* input = nullptr; ///< Standard input.
    ImportOptions import;
};

using TraceWork = std::function<Result<void>(TraceStream& stream, const Progress& progress)>;

/// Opens the trace for `work`, and prints its warnings. Returns the status to exit with if it failed, and has said why.
[[nodiscard]] std::optional<Exit> readTrace(const TraceInput& trace, const Console& console, std::string_view title,
                                            const TraceWork& work);

/// The same, to leave `frames` at one tick of a run. Without a tick, at its first.
[[nodiscard]] std::optional<Exit> readTraceAt(const TraceInput& trace, const Console& console, int run,
                                              std::optional<Tick> tick, StreamFrames& frames);

} // namespace graze::core
