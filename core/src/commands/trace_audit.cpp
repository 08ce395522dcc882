#include "commands/trace_audit.h"

namespace graze::core {

Result<Auditor> auditOf(TraceStream& stream, const TraceAuditOptions& options, const Progress& progress) {
    Auditor auditor;
    FrameMaker maker(false);
    const auto audit = [&] {
        const TraceState& state = stream.state();
        if (stream.beginsRun()) {
            maker = FrameMaker(false);
            AuditOptions own{options.tolerance.value_or(state.header->tolerance.value_or(defaultAuditTolerance))};
            own.ignore = options.ignore;
            own.ignore.insert(own.ignore.end(), state.header->ignore.begin(), state.header->ignore.end());
            if (stream.runs() == 1) {
                auditor = Auditor(own);
            } else {
                auditor.startRun(own.tolerance, own.ignore);
            }
        }
        const Frame frame = maker.frameOf(state, nullptr);
        auditor.add(frame, maker.level());
        return true;
    };
    const Result<void> done = stream.read(audit, progress);
    return done || progress.stop.stop_requested() ? Result<Auditor>(std::move(auditor)) : tl::unexpected(done.error());
}

} // namespace graze::core
