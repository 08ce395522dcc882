#pragma once

#include "commands/open_trace.h"

namespace graze::core {

struct ClipOptions {
    TraceInput trace;
    std::filesystem::path to;
    TickRange range;
    bool json = false;
};

/// `graze-cli clip`: writes some ticks of a trace as one that stands alone.
[[nodiscard]] Exit clipCommand(const ClipOptions& options, const Console& console);

} // namespace graze::core
