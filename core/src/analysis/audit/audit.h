#pragma once

#include "analysis/audit/evidence.h"
#include "level/level.h"
#include "model/finding.h"

// Collision bugs, worked out from frames and exact geometry alone.

namespace graze::core {

inline constexpr double defaultAuditTolerance = 0.5; // px

struct Violation;

struct AuditOptions {
    double tolerance = defaultAuditTolerance; ///< px; 0 or more.
    std::size_t mostKept = 10'000;            ///< Later findings are returned and counted, but not kept.
};

/// A kind of finding that the frames gave too little to check.
struct Skipped {
    FindingKind kind = FindingKind::Tunnel;
    std::string text; ///< What to record for it.

    friend bool operator==(const Skipped&, const Skipped&) = default;
};

/// Audits frames as they come. It holds the latest frame and the kept findings, however long the run. A copy goes on
/// independently.
class Auditor {
public:
    explicit Auditor(const AuditOptions& options = {}) : m_options(options) {}

    /// Takes the next frame, whose tick is above the last one's, and returns the findings that became known in it. They
    /// stay valid until the next call. `level` is that of the frame's scene; without it, one is made when the scene
    /// changes.
    std::span<const Finding> add(const Frame& frame, std::shared_ptr<const Level> level = nullptr);

    /// The next frame begins another run of the same trace.
    void startRun(double tolerance);

    /// In the order in which they became known, with `until` up to date.
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }

    /// How many more there were than `mostKept`.
    [[nodiscard]] std::size_t omitted() const { return m_omitted; }

    [[nodiscard]] std::vector<Skipped> skipped() const;

private:
    struct AuditedFrame;

    [[nodiscard]] std::vector<Violation> checkBodies(AuditedFrame& now) const;

    /// Opens a finding for it, or extends the one that it continues.
    void record(const Violation& violation, AuditedFrame& now);

    AuditOptions m_options;
    int m_run = 0;
    std::shared_ptr<const AuditedFrame> m_latest;
    Evidence m_evidence = Evidence::None; ///< Of all frames so far.
    std::vector<Finding> m_findings;
    std::vector<Finding> m_fresh;
    std::size_t m_omitted = 0;
};

/// What one tick shows with no history: every kind whose scope is not `ManyTicks`, whether it began in `now` or
/// earlier. Both frames are of `level`.
[[nodiscard]] std::vector<Finding> auditStep(const Level& level, const Frame& before, const Frame& now,
                                             double tolerance = defaultAuditTolerance);

} // namespace graze::core
