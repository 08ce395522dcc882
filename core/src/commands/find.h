#pragma once

#include "commands/open_trace.h"

namespace graze::core {

struct FindOptions {
    TraceInput trace;
    std::string query;
    bool json = false;
};

/// `graze-cli find`: lists the ticks of a trace that match a query.
[[nodiscard]] Exit findCommand(const FindOptions& options, const Console& console);

} // namespace graze::core
