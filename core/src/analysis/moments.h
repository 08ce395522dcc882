#pragma once

#include "analysis/audit/audit.h"
#include "query/query.h"
#include "replay/recording.h"

namespace graze::core {

using MomentTest = std::function<bool(const Moment&)>;

/// Turns frames that come in order into the moments that queries see.
class Moments {
public:
    /// Unless it `audits`, no moment has findings.
    explicit Moments(bool audits, const AuditOptions& options = {})
        : m_auditor(audits ? std::optional<Auditor>(options) : std::nullopt) {}

    /// The moment lasts until the next call. That of the first frame has it as `before` too.
    Moment add(Frame frame, Recording& recording);

    /// Shows `visit` the moments of the ticks after `first`, up to `last`, until it returns false.
    void scan(Recording& recording, Tick first, Tick last, const MomentTest& visit, const Progress& progress = {});

    /// Null unless it audits.
    [[nodiscard]] const Auditor* auditor() const { return m_auditor ? &*m_auditor : nullptr; }

private:
    std::optional<Auditor> m_auditor;
    Frame m_before;
    Frame m_now;
};

/// The nearest tick after `from`, or before it, whose moment passes `test`. The moments have no findings.
[[nodiscard]] std::optional<Tick> findAfter(Recording& recording, Tick from, const MomentTest& test,
                                            const Progress& progress = {});
[[nodiscard]] std::optional<Tick> findBefore(Recording& recording, Tick from, const MomentTest& test,
                                             const Progress& progress = {});

} // namespace graze::core
