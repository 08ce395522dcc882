#pragma once

#include "analysis/audit/audit.h"
#include "formats/trace/stream.h"

namespace graze::core {

struct TraceAuditOptions {
    std::optional<double> tolerance; ///< px; it wins over a header's.
    std::vector<Query> ignore;       ///< Beside a header's.
};

/// The audit of all runs of a trace or, if it is stopped, of the frames so far.
[[nodiscard]] Result<Auditor> auditOf(TraceStream& stream, const TraceAuditOptions& options, const Progress& progress);

} // namespace graze::core
