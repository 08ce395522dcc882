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
    return stream.read(audit, progress).map([&] { return std::move(auditor); });
}

} // namespace graze::core
