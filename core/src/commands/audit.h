#pragma once

#include "commands/open_trace.h"

namespace graze::core {

struct AuditCommandOptions {
    TraceInput trace;
    std::optional<double> tolerance; ///< px; it wins over a header's.
    std::vector<std::string> ignore; ///< Queries.
    std::optional<bool> grouped;     ///< By default, only on a screen.
    bool json = false;
};

/// `graze-cli audit`: reads a trace once through, and prints its findings and what could not be checked.
[[nodiscard]] Exit auditCommand(const AuditCommandOptions& options, const Console& console);

} // namespace graze::core
